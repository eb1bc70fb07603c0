"""A map, read once and shared by every game played on it.

A set of squares is an integer with one bit to a square, a `Mask`, so a step from all of them at once is four shifts.
Each row ends with a spare bit that is never floor, which keeps a step from wrapping round the edge.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from games.rules.basics import SIDES, Side, Square
from games.rules.errors import Malformed
from games.rules.geometry import STEPS, around, in_sight, square_name

Mask = int

MOST_SQUARES_ACROSS = 64
UNREACHABLE = MOST_SQUARES_ACROSS**2
LANDMARKS = {"b": "Blue respawn point", "r": "Red respawn point", "B": "Blue flag square", "R": "Red flag square"}


class Terrain:
    def __init__(self, rows: tuple[str, ...]) -> None:
        self.width, self.height = max(map(len, rows)), len(rows)
        self.rows = tuple(row.ljust(self.width, "#") for row in rows)
        self.stride = self.width + 1
        self._square_of_bit = [(x, y) for y in range(self.height) for x in range(self.stride)]
        self._bit_steps = [dy * self.stride + dx for dx, dy in STEPS]
        marked = _marked_squares(self.rows)
        self.walls = frozenset(marked["#"])
        self.gold = tuple(marked["o"])
        self.respawn: dict[Side, Square] = {"blue": marked["b"][0], "red": marked["r"][0]}
        self.base: dict[Side, Square] = {"blue": marked["B"][0], "red": marked["R"][0]}
        self.floor = self.mask(square for mark, squares in marked.items() if mark != "#" for square in squares)
        self.deployment = {side: tuple(filter(self.is_floor, around(self.respawn[side]))) for side in SIDES}
        blue, red = walking_steps(self, self.base["blue"]), walking_steps(self, self.base["red"])
        # Where each side scores ground (A22).
        self.far_half: dict[Side, Mask] = {
            "blue": self.mask(square for square in red if red[square] < blue.get(square, UNREACHABLE)),
            "red": self.mask(square for square in blue if blue[square] < red.get(square, UNREACHABLE)),
        }

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def is_floor(self, square: Square) -> bool:
        return self.contains(square) and square not in self.walls

    def bit(self, square: Square) -> Mask:
        return 1 << (square[1] * self.stride + square[0])

    def mask(self, squares: Iterable[Square | None]) -> Mask:
        mask, stride = 0, self.stride
        for square in squares:
            if square:
                mask |= 1 << (square[1] * stride + square[0])
        return mask

    def squares(self, mask: Mask) -> Iterator[Square]:
        """In reading order."""
        while mask:
            lowest = mask & -mask
            yield self._square_of_bit[lowest.bit_length() - 1]
            mask ^= lowest

    def path(self, ways: Sequence[Mask], to: Square) -> list[Square]:
        """A path with few turns that takes one square from each of `ways` in order, and then steps to `to`."""
        bit, heading = to[1] * self.stride + to[0], self._bit_steps[0]
        path = [to]
        for way in reversed(ways):
            if bit + heading < 0 or not way >> (bit + heading) & 1:
                for heading in self._bit_steps:
                    if bit + heading >= 0 and way >> (bit + heading) & 1:
                        break
            bit += heading
            path.append(self._square_of_bit[bit])
        path.reverse()
        return path

    def step(self, mask: Mask) -> Mask:
        """The floor one step from any of these squares."""
        return (mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride) & self.floor

    def surround(self, mask: Mask) -> Mask:
        """These squares and the floor around them."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.floor

    def most_central(self, squares: Iterable[Square]) -> Square:
        return min(squares, key=lambda at: abs(2 * at[0] + 1 - self.width) + abs(2 * at[1] + 1 - self.height))

    def orb_squares(self, count: int) -> list[Square]:
        """Where `count` orbs start (A18). On a symmetrical map the first and last gold squares are opposite."""
        if count > len(self.gold):
            raise Malformed(f"This map has gold squares for {len(self.gold)} orbs, not {count}.")
        gold, chosen = list(self.gold), []
        if count % 2 or len(gold) % 2:
            centre = self.most_central(gold)
            gold.remove(centre)
            chosen = [centre] * (count % 2)
        for pair in range(count // 2):
            chosen += [gold[pair], gold[-1 - pair]]
        return sorted(chosen)


@lru_cache(maxsize=64)
def terrain_of(rows: tuple[str, ...]) -> Terrain:
    if not rows:
        raise Malformed("The map has no rows.")
    if max(len(rows), *map(len, rows)) > MOST_SQUARES_ACROSS:
        raise Malformed(f"A map may be {MOST_SQUARES_ACROSS} squares wide and tall at most.")
    return Terrain(rows)


def walking_steps(terrain: Terrain, start: Square) -> dict[Square, int]:
    """Steps from `start` to every square that walls do not cut off."""
    steps: dict[Square, int] = {}
    seen = frontier = terrain.bit(start)
    walked = 0
    while frontier:
        steps.update(dict.fromkeys(terrain.squares(frontier), walked))
        frontier = terrain.step(frontier) & ~seen
        seen |= frontier
        walked += 1
    return steps


@lru_cache(maxsize=8192)
def field_of_fire(terrain: Terrain, origin: Square, reach: int) -> Mask:
    """The floor within `reach` of a square and in sight of it."""
    return terrain.mask(
        (x, y)
        for y in range(max(origin[1] - reach, 0), min(origin[1] + reach + 1, terrain.height))
        for spare in [reach - abs(y - origin[1])]
        for x in range(max(origin[0] - spare, 0), min(origin[0] + spare + 1, terrain.width))
        if (x, y) not in terrain.walls and in_sight(origin, (x, y), terrain.walls)
    )


@lru_cache(maxsize=4096)
def band_of_fire(terrain: Terrain, origin: Square, nearest: int, furthest: int) -> Mask:
    """The part of the field of fire that is at least `nearest` away."""
    field = field_of_fire(terrain, origin, furthest)
    return field & ~field_of_fire(terrain, origin, min(nearest - 1, furthest)) if nearest else field


def _marked_squares(rows: tuple[str, ...]) -> dict[str, list[Square]]:
    marked: dict[str, list[Square]] = {mark: [] for mark in ".#obrBR"}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark not in marked:
                raise Malformed(f"The map has {mark!r} at {square_name((x, y))}. It may hold only . # o b r B R.")
            marked[mark].append((x, y))
    for mark, landmark in LANDMARKS.items():
        if len(marked[mark]) != 1:
            raise Malformed(f"The map needs exactly one {landmark}, and has {len(marked[mark]) or 'none'}.")
    return marked
