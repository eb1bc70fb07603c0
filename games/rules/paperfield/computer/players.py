"""The order of a computer's turn, and the two players that look no further than their own next move."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from random import Random
from typing import TypeVar

from games.rules.basics import Square
from games.rules.geometry import distance
from games.rules.paperfield import building, firing, movement, turns
from games.rules.paperfield.computer.deployment import line_up
from games.rules.paperfield.computer.race import PRESENCE, Race, shot_value
from games.rules.paperfield.field import centre_of, land_of
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import Build, Buildable, End, Move, RollDie, Shoot
from games.rules.protocol import Action

BRIDGE_SITES_TRIED = 6

T = TypeVar("T")


class Player(ABC):
    """Made afresh for each decision, so that a game can be picked up from any state."""

    def __init__(self, position: Position, random: Random) -> None:
        self.position = position
        self.side = position.side
        self.random = random

    @cached_property
    def ours(self) -> Race:
        return Race(self.position, self.side)

    @cached_property
    def theirs(self) -> Race:
        return Race(self.position, self.position.enemy)

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        """Every list of choices passes through here before the best is taken.

        The rules list boxes in compass order, so taking the first of equals would favour one end of the field.
        """
        mixed = list(choices)
        self.random.shuffle(mixed)
        return mixed

    def sites(self, what: Buildable) -> list[Square]:
        return self.shuffled(building.sites(self.position, what))

    def marching_order(self) -> list[Unit]:
        """The units, from the one that is to start nearest the town."""
        return sorted(self.shuffled(self.position.friends.values()), key=lambda unit: -unit.kind.strength)

    def act(self) -> list[Action]:
        state = self.position.state
        if state.phase == "deploy":
            return [*line_up(self.position, self.marching_order(), self.random), End(self.side)]
        if state.phase == "start":
            return [RollDie(self.side, "construction")]
        if state.phase == "construction":
            build = self.build() if state.may_build else None
            return [*([build] if build else []), RollDie(self.side, "movement")]
        if shots := self.shuffled(firing.shots(self.position)):
            shot = self.aim(shots)
            if self.value_of(shot.to) > 0 or not firing.is_bridge(self.position, shot.to):
                return [shot]
            if forced := [shot for shot in shots if not firing.is_bridge(self.position, shot.to)]:
                return [self.aim(forced)]
        return self.manoeuvre()

    @abstractmethod
    def build(self) -> Build | None: ...

    @abstractmethod
    def aim(self, shots: list[Shoot]) -> Shoot: ...

    @abstractmethod
    def manoeuvre(self) -> list[Action]:
        """Move, roll the firing die or end the turn."""

    def value_of(self, target: Square) -> float:
        return shot_value(self.ours, self.theirs, target)

    def best_shot(self, shots: list[Shoot]) -> Shoot:
        target = max(dict.fromkeys(shot.to for shot in shots), key=self.value_of)
        # The shortest gun fires first, so that a jam leaves the one with more targets.
        units = self.position.setup.by_id
        return min((shot for shot in shots if shot.to == target), key=lambda shot: units[shot.piece].kind.reach)

    def wants_to_fire(self) -> bool:
        """Whether the firing die can be rolled, at something worth hitting."""
        if turns.roll_fault(self.position, "firing"):
            return False
        targets = dict.fromkeys(box for _, box in firing.lines_of_fire(self.position))
        return any(box in self.position.enemies or self.value_of(box) > 0 for box in targets)

    def rebuilds(self) -> Iterator[tuple[float, Build]]:
        """Here and below: a build, after the steps that it is worth."""
        if box := min(self.sites("unit"), key=self.ours.to_town.__getitem__, default=None):
            unit = max(self.shuffled(self.position.deposit(self.side)), key=lambda unit: unit.kind.strength)
            cost = self.ours.cost([*self.ours.lags.values(), self.ours.lag(unit, box)])
            yield max(self.ours.now - cost, PRESENCE), Build(self.side, "unit", box, unit.id)

    def bridges(self) -> Iterator[tuple[float, Build]]:
        ours, theirs = self.ours, self.theirs
        starts = [box for box in (*ours.units, *ours.homes) if ours.to_town[box]]

        def promise(site: Square) -> int:
            return sum(min(distance(box, site) + ours.to_town[site] - ours.to_town[box], 0) for box in starts)

        for site in sorted(filter(promise, self.sites("bridge")), key=promise)[:BRIDGE_SITES_TRIED]:
            barriers = self.position.barriers - {site}
            gain = ours.now - ours.cost_with(barriers) - (theirs.now - theirs.cost_with(barriers)) / 2
            yield gain, Build(self.side, "bridge", site)

    def camps(self) -> Iterator[tuple[float, Build]]:
        for box in self.sites("base"):
            yield self.ours.base_worth(box), Build(self.side, "base", box)
        # The back of a land keeps a tent out of the way, and out of reach for longest.
        sites = sorted(self.sites("tent"), key=self.ours.to_town.__getitem__)
        for land, box in {land_of(box): box for box in sites}.items():
            builds_left = building.TENTS_IN_A_CAMP + 1 - building.tents_in(self.position, land)
            from_home = min((distance(box, home) for home in self.ours.homes), default=0)
            worth = self.ours.base_worth(centre_of(land)) / (2 * builds_left)
            yield worth * (1 - from_home / 200), Build(self.side, "tent", box)


def best_build(*offers: tuple[float, Build]) -> Build | None:
    gain, build = max(offers, key=lambda offer: offer[0], default=(0, None))
    return build if gain > 0 else None


class Normal(Player):
    """Brings its whole force up to the town, builds what helps most, and fires at the weakest unit that it sees."""

    def build(self) -> Build | None:
        return best_build(*self.rebuilds(), *self.bridges(), *self.camps())

    def aim(self, shots: list[Shoot]) -> Shoot:
        if at_units := [shot for shot in shots if shot.to in self.position.enemies]:
            return min(at_units, key=lambda shot: sum(firing.strength_of(self.position, shot.to)))
        return self.best_shot(shots)

    def manoeuvre(self) -> list[Action]:
        if move := self.advance():
            return [move]
        return [RollDie(self.side, "firing") if self.wants_to_fire() else End(self.side)]

    def advance(self) -> Move | None:
        """Move a unit nearer to the town: any unit, until one more inside would conquer."""
        position, to_town = self.position, self.ours.to_town
        outside = self.shuffled(box for box in position.friends if to_town[box]) if position.state.steps else []
        if position.in_town(self.side) == self.ours.needed - 1:
            outside.sort(key=to_town.__getitem__)
        for origin in outside:
            costs = movement.within_steps(position, origin)
            if nearer := [box for box in costs if box not in position.filled and to_town[box] < to_town[origin]]:
                return Move(self.side, position.friends[origin].id, self.destination(self.shuffled(nearer), costs))
        return None

    def destination(self, nearer: list[Square], costs: dict[Square, int]) -> Square:
        """The box nearest to the town, and of those the one that takes the fewest steps."""
        return min(nearer, key=lambda box: (self.ours.to_town[box], costs[box]))


class Easy(Normal):
    """Heads for the town by crooked routes, fires at whatever it sees, and often forgets to build or fire."""

    FORGETS = 0.4

    def build(self) -> Build | None:
        return None if self.random.random() < self.FORGETS else best_build(*self.rebuilds(), *self.bridges())

    def aim(self, shots: list[Shoot]) -> Shoot:
        return self.random.choice(shots)

    def wants_to_fire(self) -> bool:
        return super().wants_to_fire() and self.random.random() >= self.FORGETS

    def destination(self, nearer: list[Square], costs: dict[Square, int]) -> Square:
        return self.random.choice(nearer)
