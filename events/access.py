"""Finding an event or a claim link for a visitor."""

from django.urls import reverse

from core.refusals import Missing
from events.models import ClaimLink, Event
from leagues.access import Visitor, is_organiser
from leagues.models import League


def event_of(league: League) -> Event | None:
    return getattr(league, "event", None)


def require_event(league: League) -> Event:
    if event := event_of(league):
        return event
    raise Missing("not_an_event", f"{league.name} is not a one-day event.")


def door_path(user: Visitor, league: League, invited: bool = False) -> str | None:
    """The page that an event's QR code opens. A private event shows it only to those who hold its invitation."""
    if league.public:
        return reverse("events:event", args=[league.pk])
    if invited or is_organiser(user, league):
        return reverse("events:invitation", args=[league.invitation])
    return None


def find_link(token: str) -> ClaimLink:
    link = ClaimLink.objects.select_related("team").filter(token=token).first()
    if link is None or link.team.hidden or link.team.league_entries.filter(season__league__hidden=True).exists():
        raise no_such_link()
    return link


def _is_unused_link(token: str) -> bool:
    try:
        return not find_link(token).used
    except Missing:
        return False


# `accounts.services.admission` finds this by name.
ADMITS = _is_unused_link


def no_such_link() -> Missing:
    return Missing("no_such_claim", "This link no longer works. Ask the organiser for a new one.")
