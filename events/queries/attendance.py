"""Who has come to an event."""

from typing import NamedTuple

from core.names import name_key
from leagues.models import Entry, Season


class Attendee(NamedTuple):
    entry: Entry
    # "here", "expected" (not checked in yet), "waiting" (for an organiser to let it in) or "left".
    state: str


def attendees(season: Season) -> list[Attendee]:
    """In order of name. Once the event has started, every team that is playing counts as here."""
    here = dict(season.attendance.values_list("team", "here"))
    entries = sorted(season.entries.select_related("team__owner"), key=lambda entry: name_key(entry.name))
    return [Attendee(entry, _state(season, entry, here.get(entry.team_id))) for entry in entries]


def _state(season: Season, entry: Entry, here: bool | None) -> str:
    if entry.status == Entry.Status.PENDING:
        return "expected" if here is False else "waiting"
    if not entry.active:
        return "left"
    return "here" if here or entry.team.computer or season.stage != Season.Stage.ENTRIES else "expected"


def export_check_ins(user_id: int) -> list[dict[str, object]]:
    seasons = Season.objects.filter(attendance__team__owner=user_id, attendance__here=True)
    rows = seasons.values_list("league__name", "number", "attendance__team__name")
    return [{"league": league, "season": number, "team": team} for league, number, team in rows]
