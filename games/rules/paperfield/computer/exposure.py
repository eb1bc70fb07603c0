"""How likely a gun is to get a shot at a box in its next turn, from the exact odds of the movement die."""

from collections.abc import Callable
from functools import cache, lru_cache

from games.rules.basics import Square
from games.rules.geometry import STEPS
from games.rules.paperfield.computer.race import steps_to_town
from games.rules.paperfield.computer.zones import shift, zones_of
from games.rules.paperfield.field import Field
from games.rules.paperfield.position import Position
from games.rules.paperfield.tables import number_on

# A shot is this much less likely for each step out of the way that it costs.
DETOUR = 0.8
# And this much if it lies on the way to the town.
ON_THE_WAY = 0.95

# Zones, each with the chance of a shot that it stands for, likeliest first.
Ladder = list[tuple[int, float]]


class Exposure:
    """Units are not counted as obstacles, so one of these serves for as long as the bridges and bases stand."""

    def __init__(
        self, field: Field, walls: frozenset[Square], barriers: frozenset[Square], rolls: tuple[int, ...], reach: int
    ) -> None:
        self.zones = zones = zones_of(field, walls, reach)
        self._rolls = rolls
        self._blocked = zones.of(barriers)
        to_town = steps_to_town(field, barriers)
        # The boxes from which the town can be reached with no new bridge.
        self.joined = {beside for box in field.walk(field.town, barriers) for beside in (box, *field.neighbours[box])}
        ground = {box: steps for box, steps in to_town.items() if box not in barriers}
        # For each direction: its offset, and the boxes from which it leads nearer to the town.
        self._onward = [
            (zones.offset((dx, dy)), zones.of(box for box, far in ground.items() if _nearer(ground, box, dx, dy, far)))
            for dx, dy in STEPS
        ]
        self.from_gun = cache(self._from_gun)
        self.on_target = cache(self._on_target)

    def chance_to_roll(self, steps: int) -> float:
        return sum(roll >= steps for roll in self._rolls) / len(self._rolls)

    def _from_gun(self, box: Square, reach: int) -> Ladder:
        """The boxes that a gun on this box could shoot."""
        return self._ladder(self.zones.bit[box], self._advance, lambda posts: self.zones.under_fire(posts, reach))

    def _on_target(self, box: Square, reach: int) -> Ladder:
        """The boxes from which a gun could come to shoot this one."""
        return self._ladder(self.zones.under_fire(self.zones.bit[box], reach), self._retreat, lambda posts: posts)

    def _ladder(self, start: int, along_the_way: Callable[[int], int], seen: Callable[[int], int]) -> Ladder:
        rungs = [(seen(start), 1.0)]
        anywhere = on_the_way = start
        for steps in range(1, max(self._rolls) + 1):
            anywhere, on_the_way = self.zones.one_step_on(anywhere, self._blocked), along_the_way(on_the_way)
            chance = self.chance_to_roll(steps)
            rungs += [(seen(anywhere), chance * DETOUR**steps), (seen(on_the_way), chance * ON_THE_WAY)]
        return sorted(rungs, key=lambda rung: -rung[1])

    def _advance(self, zone: int) -> int:
        grown = zone
        for offset, onward in self._onward:
            grown |= shift(zone & onward, offset)
        return grown

    def _retreat(self, zone: int) -> int:
        grown = zone
        for offset, onward in self._onward:
            grown |= shift(zone, -offset) & onward
        return grown


def _nearer(ground: dict[Square, int], box: Square, dx: int, dy: int, far: int) -> bool:
    return ground.get((box[0] + dx, box[1] + dy), far) < far


_exposure = lru_cache(maxsize=32)(Exposure)


def exposure_in(position: Position) -> Exposure:
    tables = position.setup.tables
    rolls = tuple(map(number_on, tables.die("movement").faces))
    return _exposure(position.field, position.walls, position.barriers, rolls, max(kind.reach for kind in tables.units))


def any_of(ladders: list[Ladder]) -> Ladder:
    """The chance of the likeliest among several guns. Ladders of one `Exposure` have the same rungs."""
    merged = []
    for rungs in zip(*ladders, strict=True):
        zone = 0
        for each, _ in rungs:
            zone |= each
        merged.append((zone, rungs[0][1]))
    return merged
