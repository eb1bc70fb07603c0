"""The three queries behind any number of moves, in SQL because the ORM would cost more than the moves do."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection
from msgspec import Struct

from games.rules.basics import SIDES, Side


class Progress(Struct):
    """The columns of a `Match` that a move reads or writes, and who sits in its seats."""

    id: int
    code: str
    status: str
    seq: int
    revision: int
    state: str
    turn: Any
    dice_rolled: int
    undo: str
    draw_offer: Any
    moved_ms: int
    turn_began_ms: int
    deadline_ms: int | None
    waiting_ms: int
    blue_user: int | None
    red_user: int | None

    def sides_of(self, user: int) -> list[Side]:
        return [side for side, player in zip(SIDES, (self.blue_user, self.red_user), strict=True) if player == user]


class Entry(NamedTuple):
    """The columns of a `LogEntry`."""

    match_id: int
    seq: int
    side: str
    action: str
    rolls: str
    events: str
    undoes: int | None
    at_ms: int


MATCH_COLUMNS = Progress.__struct_fields__[:-2]
_CHANGING = MATCH_COLUMNS[3:]
_USER = "(SELECT user_id FROM matches_seat WHERE match_id = m.id AND side = '{}')"
_SELECT = f"SELECT {', '.join([*MATCH_COLUMNS, *map(_USER.format, SIDES)])} FROM matches_match m"
_UPDATE = f"UPDATE matches_match SET {', '.join(f'{column} = %s' for column in _CHANGING)} WHERE id = %s"
_INSERT = f"INSERT INTO matches_logentry ({', '.join(Entry._fields)}) VALUES ({', '.join(['%s'] * len(Entry._fields))})"
_update_values = attrgetter(*_CHANGING, "id")


def lock(ids: Collection[int]) -> dict[int, Progress]:
    suffix = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} WHERE id IN ({', '.join(['%s'] * len(ids))}) ORDER BY id{suffix}", list(ids))
        return {row[0]: Progress(*row) for row in cursor.fetchall()}


def save(matches: Collection[Progress], entries: Sequence[Entry]) -> None:
    with connection.cursor() as cursor:
        if entries:
            cursor.executemany(_INSERT, entries)
        if matches:
            cursor.executemany(_UPDATE, [_update_values(match) for match in matches])
