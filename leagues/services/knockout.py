"""Keeps a bracket in step with its results.

A tie that has not begun always holds the winners of the two before it. One that has begun keeps its teams,
whatever is corrected behind it, until it is voided too.
"""

from collections.abc import Sequence
from itertools import pairwise

from leagues.maths import bracket
from leagues.models import Fixture, Season
from leagues.queries.bracket import Through, through, ties
from leagues.services.rounds import add_fixtures, add_rounds, clear, discard, have_begun


def draw(season: Season, seeded: Sequence[int]) -> None:
    """The whole bracket for these entries, best first. Later rounds start empty."""
    sizes = [2**left for left in reversed(range(bracket.rounds_needed(len(seeded))))]
    first, *rest = add_rounds(season, [bracket.round_name(size) for size in sizes], knockout=True)
    add_fixtures(first, bracket.first_round(seeded))
    Fixture.objects.bulk_create(
        Fixture(season=season, round=round, slot=slot)
        for round, size in zip(rest, sizes[1:], strict=True)
        for slot in range(size)
    )


def reconcile(season: Season) -> Through:
    """Seat the winners, order replays of drawn ties, and say who has won the final."""
    before: list[Through] = []
    for round_ties in ties(season).values():
        now = []
        for slot, legs in enumerate(round_ties):
            if before and not have_begun(legs):
                _seat(legs[0], *before[2 * slot : 2 * slot + 2])
            now.append(_settle(legs))
        before = now
    return before[0]


def unearned_ties(season: Season) -> set[Fixture]:
    """The ties that have begun with a team which, as things now stand, did not come through the one before."""
    found = set()
    for feeders, round_ties in pairwise(ties(season).values()):
        for slot, legs in enumerate(round_ties):
            due = {through(feeder).entry for feeder in feeders[2 * slot : 2 * slot + 2]}
            if have_begun(legs) and due != {legs[0].blue, legs[0].red}:
                found.add(legs[0])
    return found


def _seat(fixture: Fixture, upper: Through, lower: Through) -> None:
    bye = upper.decided and lower.decided and not (upper.entry and lower.entry)
    if {fixture.blue, fixture.red} == {upper.entry, lower.entry}:
        if fixture.bye != bye and not (upper.entry and lower.entry):
            fixture.bye = bye
            fixture.save(update_fields=["bye"])
        return
    clear(fixture)
    fixture.blue, fixture.red, fixture.bye = upper.entry, lower.entry, bye
    fixture.blue_turned_up = fixture.red_turned_up = False
    fixture.save()


def _settle(legs: list[Fixture]) -> Through:
    waiting = [leg for leg in legs if not leg.outcome]
    if through([leg for leg in legs if leg.outcome]).decided:
        discard(waiting)
        return through(legs)
    discard(waiting[1:])
    if waiting:
        game = waiting[0]
    else:
        last = legs[-1]
        game = Fixture.objects.create(
            season=last.season, round=last.round, slot=last.slot, blue=last.red, red=last.blue
        )
    if game.blue and game.red and game.bye != (walkover := not (game.blue.active and game.red.active)):
        clear(game)
        game.bye = walkover
        game.save(update_fields=["bye"])
    return through([game])
