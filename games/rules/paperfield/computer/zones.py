"""Sets of boxes as the bits of an integer, so that the fire of a whole force can be traced at once.

This only guides a computer's choices. It overlooks a line that slips between two walls meeting at a corner.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from games.rules.basics import Square
from games.rules.geometry import distance, in_sight
from games.rules.paperfield.field import Field


class Zones:
    def __init__(self, field: Field, walls: frozenset[Square], longest_reach: int) -> None:
        # The margin keeps a line that leaves one edge from coming in at the other.
        self._stride = len(field.rows[0]) + longest_reach
        self.bit = {box: 1 << self.offset(box) for box in field.marks}
        self._ground = self.of(field.neighbours)
        see_through = self.of(field.marks.keys() - walls)
        # For each line: its length, its offset, and the boxes from which it is clear.
        self._lines: list[tuple[int, int, int]] = []
        for length, end, crossed in _lines(longest_reach):
            clear = self._ground
            for box in crossed:
                clear &= shift(see_through, -self.offset(box))
            self._lines.append((length, self.offset(end), clear))

    def of(self, boxes: Iterable[Square]) -> int:
        return sum(self.bit[box] for box in boxes)

    def under_fire(self, origins: int, reach: int) -> int:
        """The boxes within reach and sight of any origin; equally, those from which an origin can be shot."""
        zone = 0
        for length, offset, clear in self._lines:
            if length > reach:
                break
            zone |= (origins & clear) << offset if offset > 0 else (origins & clear) >> -offset
        return zone

    def one_step_on(self, zone: int, blocked: int) -> int:
        spread = zone << 1 | zone >> 1 | zone << self._stride | zone >> self._stride
        return zone | (spread & self._ground & ~blocked)

    def offset(self, box: Square) -> int:
        return box[1] * self._stride + box[0]


zones_of = lru_cache(maxsize=32)(Zones)


def first_value(zones: list[tuple[int, float]], bit: int) -> float:
    """The value of the first zone that holds this box."""
    for zone, value in zones:
        if zone & bit:
            return value
    return 0


def shift(zone: int, offset: int) -> int:
    return zone << offset if offset > 0 else zone >> -offset


@cache
def _lines(reach: int) -> list[tuple[int, Square, list[Square]]]:
    """Each line from the origin, shortest first: its length, its end and the boxes that it crosses."""
    lines = []
    for x in range(reach + 1):
        for y in range(not x, reach - x + 1):
            between = [(i, j) for i in range(x + 1) for j in range(y + 1)]
            crossed = [box for box in between if not in_sight((0, 0), (x, y), [box])]
            mirrors = {(a * x, b * y): [(a * i, b * j) for i, j in crossed] for a in (1, -1) for b in (1, -1)}
            lines += [(distance((0, 0), end), end, boxes) for end, boxes in mirrors.items()]
    return sorted(lines)
