"""The site's settings and invitations, and the pages that show them to everyone."""

import json
from pathlib import Path

from django.contrib import messages
from django.contrib.staticfiles import finders
from django.db import transaction
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import SignedIn
from accounts.models import Invitation
from accounts.queries.site import site_settings
from core.forms import refusals_on
from core.pages import page_of, posted, posted_number
from moderation.access import site_owners_page
from moderation.forms.site import InvitationForm, SettingsForm
from moderation.services import site

PER_PAGE = 20


@site_owners_page
def settings(request: SignedIn) -> HttpResponse:
    initial = model_to_dict(site_settings(), exclude=["logo"])
    form = SettingsForm(posted(request), request.FILES or None, initial=initial)
    if form.is_valid():
        given = dict(form.cleaned_data)
        logo, no_logo = given.pop("logo"), given.pop("no_logo")
        with refusals_on(form), transaction.atomic():
            site.configure_site(request.user, **given)
            if logo or no_logo:
                site.set_logo(request.user, logo)
            messages.success(request, "The settings are saved.")
            return redirect("moderation:settings")
    return render(request, "moderation/settings.html", {"tab": "settings", "form": form})


@site_owners_page
def invitations(request: SignedIn) -> HttpResponse:
    if posted(request, "withdraw"):
        site.withdraw_invitation(request.user, posted_number(request, "invitation"))
        messages.success(request, "That link no longer works.")
        return redirect("moderation:invitations")
    form = InvitationForm(posted(request, "invite"))
    if form.is_valid():
        with refusals_on(form, "note"):
            site.invite(request.user, **form.cleaned_data)
            messages.success(request, "The invitation is ready. Copy its link, and send it to them.")
            return redirect("moderation:invitations")
    page = page_of(request, Invitation.objects.all(), PER_PAGE)
    with_links = [(each, request.build_absolute_uri(each.get_absolute_url())) for each in page]
    context = {"tab": "invitations", "form": form, "page": page, "invitations": with_links}
    return render(request, "moderation/invitations.html", context)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/about.html")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """The shipped manifest, under the site's own name, for a phone's home screen."""
    shipped = json.loads(Path(str(finders.find("manifest.json"))).read_text())
    name = site_settings().name
    return JsonResponse(shipped | {"name": name, "short_name": name}, content_type="application/manifest+json")
