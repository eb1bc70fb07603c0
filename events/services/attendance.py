"""Joining an event, checking in, and what becomes of those who are not there at the start."""

from collections.abc import Sequence
from typing import Any

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.refusals import Conflict, Forbidden
from events.access import require_event
from events.queries.attendance import attendees
from leagues.access import is_organiser, plays_for
from leagues.models import Entry, Season
from leagues.services import entries
from leagues.services.locking import changing, organising, require_running, reread
from leagues.services.log import note


def join(user: User, season: Season, **team: Any) -> Entry:
    """Enter a team, as `leagues.services.entries.enter` does, and check it in. A guest may."""
    require_event(season.league)
    require_guests_allowed(user)
    with changing(season):
        entry = entries.enter(user, season, guests_welcome=True, **team)
        _mark(season, entry, here=True)
    return entry


def add_walk_in(user: User, season: Season, name: str, roster: str = "") -> Entry:
    """A paper team, checked in, for someone with no phone."""
    require_event(season.league)
    with organising(user, season):
        entry = entries.add_team(user, season, name, roster)
        _mark(season, entry, here=True)
    return entry


def check_in(user: User, season: Season, arrivals: Sequence[Entry]) -> None:
    """A player checks in their own team, and an organiser any. An organiser's check-in also approves an entry."""
    require_event(season.league)
    organiser = is_organiser(user, season.league)
    with changing(season):
        require_running(season)
        states = {each.entry.pk: each.state for each in attendees(season)}
        for entry in arrivals:
            if not (plays_for(user, reread(entry)) or organiser):
                raise Forbidden("not_your_team", "You can check in only your own team.")
            state = states.get(entry.pk, "left")
            if state == "left":
                raise Conflict("not_playing", f"{entry} has left this event.")
            if state == "waiting" and not organiser:
                raise Conflict("needs_approval", f"{entry} is waiting for an organiser to let it in.")
            if not entry.active:
                _let_in(user, season, entry)
            _mark(season, entry, here=True)


def check_out(user: User, season: Season, entry: Entry) -> None:
    """Undo a check-in that was a mistake."""
    require_event(season.league)
    with changing(season):
        if not (plays_for(user, reread(entry)) or is_organiser(user, season.league)):
            raise Forbidden("not_your_team", "You can take back only your own check-in.")
        if season.stage != Season.Stage.ENTRIES:
            raise Conflict("already_started", f"The event has started, so {entry} can only drop out.")
        season.attendance.filter(team=entry.team_id).delete()


def set_aside_absent(season: Season) -> list[Entry]:
    """For a caller that is starting the season. Teams that have not checked in wait as reserves until they do."""
    absent = [each.entry for each in attendees(season) if each.state == "expected" and each.entry.active]
    season.entries.filter(pk__in=[entry.pk for entry in absent]).update(status=Entry.Status.PENDING)
    for entry in absent:
        _mark(season, entry, here=False)
    return absent


def _let_in(user: User, season: Season, entry: Entry) -> None:
    if not season.takes_entries:
        raise Conflict("entries_closed", f"The last games are drawn, so it is too late for {entry} to join.")
    entry.status = Entry.Status.ACTIVE
    entry.save(update_fields=["status"])
    note(season, user, f"Checked in {entry}.")


def _mark(season: Season, entry: Entry, here: bool) -> None:
    season.attendance.update_or_create(team=entry.team, defaults={"here": here})
