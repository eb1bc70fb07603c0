"""The desk's page of webhooks."""

from django.db.models import Count
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.addresses import shared_origin
from core.forms import refusals_on
from leagues.access import find_in
from leagues.forms.webhooks import WebhookForm
from leagues.services.webhooks import add_webhook, remove_webhook, send_test_post
from leagues.views.frame import desk_frame, done, organised_league


@never_cache
@require_login
def webhooks(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league = frame.league
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form, "url"):
            site_url = shared_origin(request).url
            add_webhook(request.user, league, form.cleaned_data["url"], form.cleaned_data.get("format"), site_url)
            return done(request, "The webhook is added. Send a test to see it work.", "webhooks", league)
    listed = league.webhooks.annotate(waiting=Count("posts")).order_by("pk")
    return frame.render("leagues/desk/webhooks.html", form=form, webhooks=listed)


@require_POST
@require_login
def change(request: SignedIn, pk: int, webhook: int) -> HttpResponse:
    league = organised_league(request, pk)
    found = find_in(league.webhooks.all(), webhook)
    if "remove" in request.POST:
        remove_webhook(request.user, found)
        return done(request, "The webhook is removed.", "webhooks", league)
    send_test_post(request.user, found)
    return done(request, "A test is on its way.", "webhooks", league)
