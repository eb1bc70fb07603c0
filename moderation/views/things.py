"""Finding what users made, acting on it, and the log of that."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedIn
from core.forms import refusals_on
from core.pages import page_of, posted, way_back
from moderation.access import site_owners_page
from moderation.forms.things import ActForm
from moderation.models import Act, Kind, LogLine
from moderation.queries.choices import choices_for
from moderation.queries.complaints import waiting
from moderation.queries.things import describe_all, find_thing, kind_or_404, search
from moderation.services.acts import moderate

PER_PAGE = 30
FIELD_AT_FAULT = {Act.RENAME: "name", Act.REASSIGN: "username"}


@site_owners_page
def things(request: SignedIn) -> HttpResponse:
    kind = kind_or_404(request.GET.get("kind", Kind.LEAGUE))
    sought, hidden = request.GET.get("q", ""), "hidden" in request.GET
    page = page_of(request, search(kind, sought, hidden=hidden), PER_PAGE)
    context = {"kind": kind, "kinds": list(Kind), "sought": sought, "hidden": hidden, "page": page}
    return render(request, "moderation/things.html", context | {"tab": "things", "things": describe_all(kind, page)})


@site_owners_page
def thing(request: SignedIn, kind: str, thing: int) -> HttpResponse:
    found = find_thing(kind_or_404(kind), thing)
    form = ActForm(posted(request), initial={"name": found.name})
    if form.is_valid():
        given = dict(form.cleaned_data)
        act = Act(given.pop("act"))
        with refusals_on(form, FIELD_AT_FAULT.get(act)):
            messages.success(request, str(moderate(request.user, found.kind, thing, act, **given)))
            return redirect(way_back(request).get("next", "moderation:log" if act == Act.DELETE else found.url))
    context = {
        "tab": "things",
        "thing": found,
        "form": form,
        "choices": choices_for(found),
        "kinds_made": [each for each in Kind if each != Kind.PLAYER],
        "reports": waiting().filter(kind=kind, thing=thing).count(),
        "lines": LogLine.objects.filter(kind=kind, thing=thing).select_related("by", "about")[:PER_PAGE],
    }
    return render(request, "moderation/thing.html", context)


@site_owners_page
def log(request: SignedIn) -> HttpResponse:
    page = page_of(request, LogLine.objects.select_related("by", "about"), PER_PAGE)
    return render(request, "moderation/log.html", {"tab": "log", "page": page})
