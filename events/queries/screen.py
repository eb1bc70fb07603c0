"""What the room's screen shows, cut into pages whose text is large enough to read from across a hall."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from events.queries.rounds import Room, Seating
from leagues.models import Entry, Round
from leagues.queries.bracket import through, ties

T = TypeVar("T")
MOST_ROWS = 16
# The rounds of a bracket that fit side by side, alone and beside the standings.
WIDE_BRACKET, NARROW_BRACKET = 4, 3


class Tie(NamedTuple):
    seating: Seating
    through: Entry | None


class Column(NamedTuple):
    round: Round
    ties: list[Tie]


def pages(rows: Sequence[T], most: int = MOST_ROWS) -> list[Sequence[T]]:
    """As few pages as hold the rows, and as even, so that 17 rows make two pages of 9 and 8."""
    if not rows:
        return []
    size = ceil(len(rows) / ceil(len(rows) / most))
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def bracket_pages(room: Room, width: int) -> list[list[Column]]:
    """The bracket from the round being played, or its last rounds. Each page is the branch that leads to one tie."""
    columns = [
        Column(round, [Tie(room.seat(legs[-1]), through(legs).entry) for legs in round_ties])
        for round, round_ties in ties(room.season).items()
    ]
    if not columns:
        return []
    now = next((place for place, column in enumerate(columns) if column.round == room.in_play), len(columns))
    first = max(min(now, len(columns) - width), 0)
    shown = columns[first : first + width]
    branches = len(shown[-1].ties)
    return [[_branch(column, branch, branches) for column in shown] for branch in range(branches)]


def _branch(column: Column, branch: int, branches: int) -> Column:
    size = len(column.ties) // branches
    return Column(column.round, column.ties[branch * size : (branch + 1) * size])
