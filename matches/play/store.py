"""The three queries behind any number of moves, in SQL because the ORM would cost more than the moves do."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db import connection

from games.rules.basics import SIDES
from matches.queries.progress import Progress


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
    checkpoint: str = ""


# The columns of `matches_match` that a move only reads, and those that it may also write.
_READ_ONLY = ("id", "code", "status")
_CHANGING = (
    *("seq", "revision", "state", "turn", "dice_rolled", "undo", "draw_offer", "standing_orders"),
    *("moved_ms", "turn_began_ms", "deadline_ms", "waiting_ms"),
)
MATCH_COLUMNS = (*_READ_ONLY, *_CHANGING)
_SELECTED = (*MATCH_COLUMNS, "blue_user", "red_user")
_USER = "(SELECT user_id FROM matches_seat WHERE match_id = m.id AND side = '{}')"
_SELECT = f"SELECT {', '.join([*MATCH_COLUMNS, *map(_USER.format, SIDES)])} FROM matches_match m"
_UPDATE = f"UPDATE matches_match SET {', '.join(f'{column} = %s' for column in _CHANGING)} WHERE id = %s"
_INSERT = f"INSERT INTO matches_logentry ({', '.join(Entry._fields)}) VALUES ({', '.join(['%s'] * len(Entry._fields))})"
_update_values = attrgetter(*_CHANGING, "id")


def lock(ids: Collection[int]) -> dict[int, Progress]:
    suffix = " FOR NO KEY UPDATE" if connection.features.has_select_for_update else ""
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} WHERE id IN ({', '.join(['%s'] * len(ids))}) ORDER BY id{suffix}", list(ids))
        return {row[0]: Progress(**dict(zip(_SELECTED, row, strict=True))) for row in cursor.fetchall()}


def save(matches: Collection[Progress], entries: Sequence[Entry]) -> None:
    with connection.cursor() as cursor:
        if entries:
            cursor.executemany(_INSERT, entries)
        if matches:
            cursor.executemany(_UPDATE, [_update_values(match) for match in matches])
