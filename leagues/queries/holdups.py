"""Who a season is waiting for."""

from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from leagues.models import Entry, Fixture, Round, Season


class Holdup(NamedTuple):
    fixture: Fixture
    # Empty when the next step is an organiser's.
    waiting_on: list[Entry]
    why: str


def current_round(season: Season) -> Round | None:
    """The earliest round with a game still to play."""
    if season.finished:
        return None
    return season.rounds.filter(pk__in=season.fixtures.unplayed().values("round")).first()


def holdups(season: Season) -> list[Holdup]:
    """The unfinished games of the current round and of any whose deadline has passed, and open challenges."""
    if season.finished:
        return []
    due = Q(round=None) | Q(round__deadline__lte=timezone.now())
    if current := current_round(season):
        due |= Q(round=current)
    fixtures = season.fixtures.unplayed().filter(due).for_display().prefetch_related("match__seats")
    return [holdup_of(fixture) for fixture in fixtures if not fixture.outcome]


def holdup_of(fixture: Fixture) -> Holdup:
    sides = dict(zip(("blue", "red"), fixture.sides(), strict=True))
    people = {side: entry for side, entry in sides.items() if not entry.team.computer}
    if fixture.match and fixture.live:
        return Holdup(fixture, [sides[fixture.match.turn]], "Being played, and it is their move")
    if fixture.state == "disputed":
        return Holdup(fixture, [], "The players disagree about the result")
    if fixture.state == "reported":
        opponent = next(entry for entry in sides.values() if entry.pk != fixture.report.reporter_id)
        return Holdup(fixture, [opponent] if opponent.team.owner_id else [], "A reported result needs confirming")
    if fixture.paper_against_computer:
        return Holdup(fixture, [], "An organiser plays the paper team’s side against the computer")
    if not fixture.online:
        return Holdup(fixture, [], "A paper game, whose result has to be entered")
    if not people:
        return Holdup(fixture, list(sides.values()), "The computers start this game by themselves")
    if away := [entry for side, entry in people.items() if not fixture.turned_up(side)]:
        return Holdup(fixture, away, "Not turned up yet")
    ready = {seat.side for seat in fixture.match.seats.all() if seat.ready} if fixture.match else set()
    return Holdup(fixture, [entry for side, entry in people.items() if side not in ready], "Turned up, but not ready")
