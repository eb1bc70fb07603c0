"""How far a side is from winning. Everything is priced in steps, so that moves, shots and builds can be compared.

The prices of losses follow a logistic fit of who won to the positions of 2,500 simulated games on Two Rivers.
"""

from collections.abc import Iterable
from functools import lru_cache
from heapq import heappop, heappush

from games.rules.basics import Side, Square
from games.rules.paperfield import firing
from games.rules.paperfield.building import TENTS_IN_A_CAMP
from games.rules.paperfield.field import Field, centre_of, land_of
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit

# The last step into the town counts for more, since it also brings cover.
THRESHOLD = 1
# The wait for a bridge, for each unit that needs one.
OPEN_RIVER = 7
# The wait for a unit to be rebuilt, and for a side with no base to have one again.
REBUILD = 3.5
NO_BASE = 25.0
# How much the distance of a unit beyond those needed to conquer matters.
SPARE = 0.2
# What a unit is worth just for being on the field, and how much more the last few are.
PRESENCE = 1.3
LAST_STAND = 6.0
# How much further off a unit seems if every shot would destroy it.
FRAILTY = 4.5
WON = 1000.0


@lru_cache(maxsize=64)
def steps_to_town(field: Field, barriers: frozenset[Square]) -> dict[Square, int]:
    """Each box's distance from the town, as if no unit were in the way. With no town, the middle serves."""
    middle = centre_of((len(field.grid[0]) // 2, len(field.grid) // 2))
    steps = dict.fromkeys(field.town or [middle], 0)
    queue = sorted((1 + THRESHOLD, box) for box in steps)
    while queue:
        onward, box = heappop(queue)
        for beside in field.neighbours[box]:
            if beside not in steps:
                steps[beside] = onward
                heappush(queue, (onward + 1 + (OPEN_RIVER if beside in barriers else 0), beside))
    return steps


def kill_chance(position: Position, strength: int) -> float:
    return float(firing.chance_to_destroy(position.setup.tables.die("damage"), strength))


class Race:
    """One side's part of a position."""

    def __init__(self, position: Position, side: Side) -> None:
        self.position = position
        self.to_town = steps_to_town(position.field, position.barriers)
        self.units = position.units[side]
        self.size = len(position.setup.force[side])
        self.needed = position.setup.needed[side]
        self.homes = [base.at for base in position.bases.values() if base.owner == side]
        self.frailty = {
            unit.number: FRAILTY * kill_chance(position, unit.kind.strength) for unit in position.setup.force[side]
        }
        self.lags = {unit.number: self.lag(unit, box) for box, unit in self.units.items()}
        self.home_lag = self.lag_from(self.homes)
        self.now = self.cost(self.lags.values())

    def lag(self, unit: Unit, box: Square) -> float:
        return self.to_town[box] + self.frailty[unit.number]

    def lag_from(self, homes: Iterable[Square]) -> float:
        """The lag of a unit rebuilt at the best of these bases, two boxes ahead of the base itself."""
        return min((self.to_town[home] - 2 for home in homes), default=NO_BASE) + FRAILTY / 2

    def cost(self, lags: Iterable[float], home_lag: float | None = None) -> float:
        """What is left to do, for units on the field with these lags and the rest in the deposit."""
        ranked = list(lags)
        standing = len(ranked)
        if not standing:
            return WON
        waiting = [(self.home_lag if home_lag is None else home_lag) + REBUILD] * (self.size - standing)
        # The last unit in the deposit cannot be rebuilt, so it never stands in for one on the field.
        ranked = sorted(ranked + waiting[1:]) + waiting[:1]
        return (
            sum(ranked[: self.needed])
            + SPARE * sum(ranked[self.needed :])
            + PRESENCE * (self.size - standing)
            + LAST_STAND / standing
        )

    def worth(self, unit: Unit) -> float:
        """What losing the unit would cost."""
        return self.cost(lag for number, lag in self.lags.items() if number != unit.number) - self.now

    def cost_with(self, barriers: frozenset[Square]) -> float:
        """The cost if a bridge were built or destroyed."""
        to_town = steps_to_town(self.position.field, barriers)
        lags = [to_town[box] + self.frailty[unit.number] for box, unit in self.units.items()]
        saved = min((self.to_town[home] for home in self.homes), default=0)
        saved -= min((to_town[home] for home in self.homes), default=0)
        return self.cost(lags, self.home_lag - saved)

    def base_worth(self, box: Square) -> float:
        """What a base here is worth. Two more units are reckoned to need it before the end."""
        others = [home for home in self.homes if home != box]
        return 2 * (self.lag_from(others) - self.lag_from([*others, box]))


def shot_value(ours: Race, theirs: Race, box: Square) -> float:
    """What one shot at a target gains on average."""
    position = ours.position
    if unit := position.enemies.get(box):
        worth = theirs.worth(unit)
    elif position.structures[box].kind == "bridge":
        barriers = position.barriers | {box}
        worth = theirs.cost_with(barriers) - theirs.now - (ours.cost_with(barriers) - ours.now)
    elif position.structures[box].kind == "base":
        worth = theirs.base_worth(box)
    else:
        worth = theirs.base_worth(centre_of(land_of(box))) / (2 * TENTS_IN_A_CAMP)
    return worth * kill_chance(position, sum(firing.strength_of(position, box)))
