"""The ground: a grid of lands, each of 5 x 5 boxes. Nothing here changes during a game."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from games.rules.basics import Side, Square
from games.rules.errors import Malformed
from games.rules.geometry import STEPS

# A land's column and row in the grid of lands.
Land = tuple[int, int]

LAND_SIZE = 5
HOUSE, CHURCH, BASE, RIVER, BRIDGE = "HCB~="
LANDS: dict[str, tuple[str, ...]] = {
    "plain": (".....", ".....", ".....", ".....", "....."),
    "hamlet": (".....", "...H.", ".....", ".H...", "....."),
    "town": (".....", "...H.", ".C.H.", ".C...", "....."),
    "blue-base": (".....", ".....", "..B..", ".....", "....."),
    "red-base": (".....", ".....", "..B..", ".....", "....."),
    "river": (".....", ".....", "~~~~~", ".....", "....."),
    "bridge": (".....", ".....", "~~=~~", ".....", "....."),
}
BASE_LANDS: dict[str, Side] = {"blue-base": "blue", "red-base": "red"}
CAMP_LANDS = frozenset({"plain", "hamlet", *BASE_LANDS})


def land_of(box: Square) -> Land:
    return box[0] // LAND_SIZE, box[1] // LAND_SIZE


def centre_of(land: Land) -> Square:
    return land[0] * LAND_SIZE + LAND_SIZE // 2, land[1] * LAND_SIZE + LAND_SIZE // 2


def boxes_of(land: Land) -> list[Square]:
    left, top = land[0] * LAND_SIZE, land[1] * LAND_SIZE
    return [(left + x, top + y) for y in range(LAND_SIZE) for x in range(LAND_SIZE)]


class Field:
    def __init__(self, grid: tuple[tuple[str, ...], ...]) -> None:
        self.grid = grid
        self.lands: dict[Land, str] = {(x, y): name for y, row in enumerate(grid) for x, name in enumerate(row)}
        self.rows = ["".join(LANDS[name][line] for name in row) for row in grid for line in range(LAND_SIZE)]
        self.marks: dict[Square, str] = {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}
        self.buildings = frozenset(self.marked(HOUSE + CHURCH))
        self.water = frozenset(self.marked(RIVER + BRIDGE))
        self.towns = [land for land, name in self.lands.items() if name == "town"]
        self.town = frozenset(box for land in self.towns for box in boxes_of(land)) - self.buildings
        self.bases = {centre_of(land): BASE_LANDS[name] for land, name in self.lands.items() if name in BASE_LANDS}
        # Houses and the church never go, so they are left out once and for all.
        ground = self.marks.keys() - self.buildings
        self.neighbours: dict[Square, list[Square]] = {
            (x, y): [(x + dx, y + dy) for dx, dy in STEPS if (x + dx, y + dy) in ground] for x, y in ground
        }

    def marked(self, marks: str) -> list[Square]:
        return [box for box, mark in self.marks.items() if mark in marks]

    def walk(self, starts: Iterable[Square], blocked: Container[Square], most: int | None = None) -> dict[Square, int]:
        """The fewest steps from any of `starts` to each box within `most` steps, nearest first."""
        costs = dict.fromkeys(starts, 0)
        edge, steps = list(costs), 0
        while edge and steps != most:
            steps += 1
            reached = []
            for box in edge:
                for beside in self.neighbours[box]:
                    if beside not in costs and beside not in blocked:
                        costs[beside] = steps
                        reached.append(beside)
            edge = reached
        return costs

    def path(self, costs: dict[Square, int], end: Square) -> list[Square]:
        """A shortest way to `end` through the result of `walk`, both ends included."""
        path = [end]
        for steps in reversed(range(costs[end])):
            path.append(next(box for box in self.neighbours[path[-1]] if costs.get(box) == steps))
        return path[::-1]


def read_field(grid: Sequence[Sequence[str]], longest_side: int) -> Field:
    if not grid or not grid[0]:
        raise Malformed("The field has no lands.")
    if len(grid) > longest_side or len(grid[0]) > longest_side:
        raise Malformed(f"A field may be {longest_side} lands wide and {longest_side} lands tall at most.")
    for number, row in enumerate(grid, start=1):
        if len(row) != len(grid[0]):
            raise Malformed(f"Row {number} of the field is not as long as row 1. A field is a rectangle.")
        for name in row:
            if name not in LANDS:
                raise Malformed(f"Row {number} has a land called {name[:40]!r}. The lands are: {', '.join(LANDS)}.")
    return _field(tuple(map(tuple, grid)))


_field = lru_cache(maxsize=32)(Field)
