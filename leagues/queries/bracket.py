"""A knockout's ties, and who has come through each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.models import Entry, Fixture, Round, Season


class Through(NamedTuple):
    """Who comes out of a tie. A decided one may send nobody through, as after a double forfeit."""

    decided: bool
    entry: Entry | None = None


UNDECIDED = Through(False)


def ties(season: Season) -> dict[Round, list[list[Fixture]]]:
    """Each knockout round's ties from the top down. A tie is its first game and any replays."""
    fixtures = season.fixtures.filter(round__knockout=True, called_off=False).for_display()
    slots: dict[Round, dict[int, list[Fixture]]] = defaultdict(lambda: defaultdict(list))
    for fixture in fixtures:
        assert fixture.round is not None
        slots[fixture.round][fixture.slot].append(fixture)
    return {round: list(legs.values()) for round, legs in slots.items()}


def through(legs: Sequence[Fixture]) -> Through:
    """The first game that was not drawn decides."""
    for leg in legs:
        if leg.outcome and leg.outcome.winner != "draw":
            return Through(True, {"blue": leg.blue, "red": leg.red}.get(leg.outcome.winner))
    if walkover := next((leg for leg in legs if leg.bye), None):
        return Through(True, next((entry for entry in (walkover.blue, walkover.red) if entry and entry.active), None))
    return UNDECIDED
