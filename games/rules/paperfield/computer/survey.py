"""What each box offers a unit: the best shot from it, and the risk of standing there through the enemy's turn."""

from typing import NamedTuple

from games.rules.basics import Square
from games.rules.geometry import distance
from games.rules.paperfield import firing
from games.rules.paperfield.computer.race import Race, kill_chance, shot_value
from games.rules.paperfield.computer.zones import first_value, zones_of
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.tables import COVER, number_on

# How much the enemy's reply counts.
CAUTION = 1.0
# Caution fades away by this round, so that two careful players do not wait for ever.
PATIENCE = 80
# The enemy is this much less likely to take a shot for each step that it costs.
RELUCTANCE = 0.9


class Stop(NamedTuple):
    """A unit on a box, with what it costs to get there and how it stands there."""

    unit: Unit
    box: Square
    steps: int
    lag: float
    risk: float
    shot: float


class Survey:
    def __init__(self, ours: Race, theirs: Race) -> None:
        self._ours = ours
        self._position = position = ours.position
        tables = position.setup.tables
        faces = tables.die("firing").faces
        self.shots_a_turn = sum(map(number_on, faces)) / len(faces)
        self._zones = zones_of(position.field, position.walls, max(kind.reach for kind in tables.units))
        self._worths = {unit.number: ours.worth(unit) for unit in position.friends.values()}
        strengths = {kind.strength + cover for kind in tables.units for cover in (0, COVER)}
        self._kill_chances = {strength: kill_chance(position, strength) for strength in strengths}
        self._dangers = self._trace_dangers()
        self._posts = self._trace_posts(theirs)

    def stop(self, unit: Unit, box: Square, steps: int) -> Stop:
        bit, lag = self._zones.bit[box], self._ours.lag(unit, box)
        if risk := first_value(self._dangers, bit):
            worth = max(self._worths[unit.number] + (self._ours.lags[unit.number] - lag) / 2, 1)
            risk *= worth * self._kill_chances[unit.kind.strength + self._position.cover(unit.side, box)]
        return Stop(unit, box, steps, lag, risk, first_value(self._posts[unit.kind.reach], bit))

    def _trace_dangers(self) -> list[tuple[int, float]]:
        """The zone that the enemy can shoot after 0, 1, 2... steps, each with the shots to be feared there."""
        position, zones = self._position, self._zones
        rolls = [number_on(face) for face in position.setup.tables.die("movement").faces]
        fear = CAUTION * self.shots_a_turn * max(1 - position.state.round / PATIENCE, 0)
        blocked = zones.of(position.barriers)
        guns: dict[int, int] = {}
        for box, unit in position.enemies.items():
            guns[unit.kind.reach] = guns.get(unit.kind.reach, 0) | zones.bit[box]
        dangers = []
        for steps in range(max(rolls) + 1):
            zone = 0
            for reach, origins in guns.items():
                zone |= zones.under_fire(origins, reach)
                guns[reach] = zones.one_step_on(origins, blocked)
            dangers.append((zone, fear * RELUCTANCE**steps * sum(roll >= steps for roll in rolls) / len(rolls)))
        return dangers

    def _trace_posts(self, theirs: Race) -> dict[int, list[tuple[int, float]]]:
        """For each reach, the zone from which each target can be shot, with the shot's value. The best come first."""
        position, zones = self._position, self._zones
        steps = position.state.steps
        values = {
            box: shot_value(self._ours, theirs, box)
            for box in dict.fromkeys((*position.enemies, *position.structures))
            if any(distance(origin, box) <= unit.kind.reach + steps for origin, unit in position.friends.items())
            and not firing.target_fault(position, box)
        }
        targets = sorted((box for box in values if values[box] > 0), key=lambda box: -values[box])
        return {
            reach: [(zones.under_fire(zones.bit[box], reach), values[box]) for box in targets]
            for reach in {unit.kind.reach for unit in position.friends.values()}
        }
