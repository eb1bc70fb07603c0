"""Where each map is set. It is told from the rows alone, which is all that a match or a record keeps of its map."""

from collections.abc import Sequence
from zlib import crc32

from games.arena.ladder import maps
from games.rules.registry import rulebook

SETTINGS = (
    *((board, board.slug) for board in rulebook("arena").boards),
    (maps.ALLOTMENT, "garden"),
    (maps.DRILL_YARD, "yard"),
    (maps.KEEP, "frost"),
    (maps.MEAT_MARKET, "market"),
    (maps.LABORATORY, "laboratory"),
    (maps.SORTING_OFFICE, "post"),
    (maps.HOARD, "hoard"),
    (maps.QUARRY, "quarry"),
    (maps.LONG_GALLERY, "gallery"),
    (maps.IMPERIAL_RING, "palace"),
)
# For players' own maps. Changing this list moves every one of them somewhere else.
ELSEWHERE = ("graveyard", "garden", "yard", "frost", "market", "laboratory", "quarry", "palace")
# A map that differs from one of ours in no more than this share of its squares is a version of it.
MOST_CHANGED = 0.1


def choose_place(rows: Sequence[str]) -> str:
    changed, place = min((_share_changed(rows, board.layout["rows"]), place) for board, place in SETTINGS)
    if changed <= MOST_CHANGED:
        return place
    return ELSEWHERE[crc32("\n".join(rows).encode()) % len(ELSEWHERE)]


def _share_changed(rows: Sequence[str], ours: Sequence[str]) -> float:
    if [len(row) for row in rows] != [len(row) for row in ours]:
        return 1
    squares = "".join(rows)
    return sum(mark != our_mark for mark, our_mark in zip(squares, "".join(ours), strict=True)) / len(squares)
