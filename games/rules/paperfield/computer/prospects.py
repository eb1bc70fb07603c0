"""A side's chance of winning once its turn is over, as log-odds: a weighted sum of what can be counted on each side.

The weights were fitted by temporal-difference learning to 12,000 games against `hard` on the shipped fields.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp
from operator import mul
from typing import NamedTuple

from games.rules.basics import Side, Square
from games.rules.paperfield.building import DEPOSIT_TO_REBUILD, TENTS_IN_A_CAMP
from games.rules.paperfield.computer.exposure import Exposure, any_of, exposure_in
from games.rules.paperfield.computer.race import REBUILD, WON, Race, kill_chance
from games.rules.paperfield.computer.zones import first_value
from games.rules.paperfield.field import centre_of, land_of
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.tables import COVER

# For the side that has just played, and for the side that is about to. `Force.measures` lists them in this order.
WEIGHTS = {
    "steps left to conquer": (-0.0443, 0.0474),
    "units short of a conquest": (-0.2305, 0.2099),
    "has enough units": (-0.0500, -0.0392),
    "has a spare unit": (-0.0524, 0.0691),
    "has two spare units": (-0.0433, 0.0791),
    "is down to its last units": (-0.4553, 0.5200),
    "frailty of the leading units": (-0.0597, 0.0639),
    "share of a conquest held": (0.1202, 0.0744),
    "distance of the base": (-0.0286, 0.0010),
    "may rebuild": (0.0757, -0.2463),
    "lag of the first spare": (-0.0105, 0.0383),
    "lag of the second spare": (-0.0324, 0.0344),
    "units cut off by a river": (0.1090, -0.1922),
    "base cut off by a river": (0.7722, -0.6217),
    "chance to conquer with one roll": (0.4808, -1.5400),
    "nearness to conquering with two": (0.6563, -0.8582),
    "worst risk": (-0.0593, 0.0443),
    "second risk": (-0.0078, 0.0171),
    "all risks": (-0.0175, 0.0115),
    "likeliest loss": (-0.0173, -0.0654),
    "chance to be fired at": (0.1308, -0.1897),
    "frailty near the town": (0.0259, -0.1440),
    "progress of a camp": (0.0397, -0.0318),
    "longest reach near the town": (0.0010, 0.0090),
    "distance of the leading unit": (-0.0104, 0.0094),
    "any unit cut off": (-0.1639, 0.1731),
}
OURS, THEIRS = zip(*WEIGHTS.values(), strict=True)
WAITING_FOR_OUR_TURN = -0.18
# How much further off a unit is reckoned for still being in the deposit, beside one that is ready to be rebuilt.
NO_SPARE = 3
NEAR_THE_TOWN = 4
TWO_GOOD_ROLLS = 13


class Standing(NamedTuple):
    """How one unit stands."""

    lag: float
    steps_to_town: int
    # The chance that one shot destroys it, where it is.
    frailty: float
    cut_off: bool
    reach: int
    # The chance that the other side gets a shot at it.
    exposure: float


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-max(min(log_odds, 30), -30)))


class Force:
    """What a side has apart from where its units stand."""

    def __init__(self, position: Position, side: Side, exposure: Exposure) -> None:
        self.race = race = Race(position, side)
        self._position, self._side, self._exposure = position, side, exposure
        strengths = {unit.kind.strength + cover for unit in position.setup.force[side] for cover in (0, COVER)}
        self._kill_chances = {strength: kill_chance(position, strength) for strength in strengths}
        self._home_cut_off = not any(home in exposure.joined for home in race.homes)
        tents = Counter(
            land_of(box) for box, built in position.structures.items() if (built.kind, built.owner) == ("tent", side)
        )
        gains = [
            (race.home_lag - race.lag_from([centre_of(land)])) * (count / TENTS_IN_A_CAMP) ** 2
            for land, count in tents.items()
            if land not in position.bases
        ]
        self._camp = max([0, *gains])

    def standing(self, unit: Unit, box: Square, exposure: float = 0) -> Standing:
        frailty = self._kill_chances[unit.kind.strength + self._position.cover(self._side, box)]
        cut_off = box not in self._exposure.joined
        return Standing(self.race.lag(unit, box), self.race.to_town[box], frailty, cut_off, unit.kind.reach, exposure)

    def measures(self, units: Iterable[Standing]) -> tuple[float, ...]:
        race, ranked = self.race, sorted(units)
        count, leading = len(ranked), ranked[: race.needed]
        missing = race.needed - len(leading)
        wait = race.home_lag + REBUILD
        spares = [min(unit.lag, wait + NO_SPARE) for unit in ranked[race.needed :]] + [wait + NO_SPARE] * 2
        steps = sum(unit.steps_to_town for unit in leading)
        inside = sum(not unit.steps_to_town for unit in leading)
        cut_off = sum(unit.cut_off for unit in leading)
        # Each distance counts the last step twice, which a conquest does not.
        to_conquer = WON if missing else steps - (race.needed - inside)
        # Any unit is worth something, and the last few much more. A leading one is also worth its start on a spare.
        presence = 1.5 + 12 / count**2
        dangers = [unit.exposure * unit.frailty for unit in ranked]
        worths = [presence + max(spares[0] - unit.lag, 0) * (rank < race.needed) for rank, unit in enumerate(ranked)]
        risks = sorted([0, *map(mul, dangers, worths)])
        near = [unit for unit in ranked if unit.steps_to_town <= NEAR_THE_TOWN]
        return (
            steps + missing * wait,
            missing,
            not missing,
            count > race.needed,
            count > race.needed + 1,
            1 / count**2,
            sum(unit.lag for unit in leading) - steps,
            inside / race.needed,
            race.home_lag,
            race.size - count >= DEPOSIT_TO_REBUILD and bool(race.homes),
            spares[0],
            spares[1],
            cut_off,
            self._home_cut_off,
            self._exposure.chance_to_roll(int(to_conquer)),
            max(1 - to_conquer / TWO_GOOD_ROLLS, 0),
            risks[-1],
            risks[-2],
            sum(risks),
            max(dangers),
            max(unit.exposure for unit in ranked),
            sum(unit.frailty for unit in near),
            self._camp,
            max((unit.reach for unit in near), default=0),
            ranked[0].steps_to_town,
            cut_off > 0,
        )


class Stance(NamedTuple):
    """One of our units on a box: how it stands, and its chance of a shot next turn at each enemy unit."""

    standing: Standing
    aims: tuple[float, ...]


class Prospects:
    """Judges any arrangement of the side's units against the enemy as it stands."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._exposure = exposure = exposure_in(position)
        self._ours = Force(position, position.side, exposure)
        self._theirs = Force(position, position.enemy, exposure)
        self.enemies = [self._theirs.standing(unit, box) for box, unit in position.enemies.items()]
        self._danger = any_of([exposure.from_gun(box, unit.kind.reach) for box, unit in position.enemies.items()])
        self._their_parts: dict[tuple[float, ...], float] = {}

    def stance(self, unit: Unit, box: Square) -> Stance:
        exposure = self._exposure
        bit = exposure.zones.bit[box]
        aims = [first_value(exposure.on_target(target, unit.kind.reach), bit) for target in self._position.enemies]
        return Stance(self._ours.standing(unit, box, first_value(self._danger, bit)), tuple(aims))

    def judge(self, stances: Iterable[Stance]) -> float:
        standings, aims = zip(*stances, strict=True)
        if not self.enemies or sum(not unit.steps_to_town for unit in standings) >= self._ours.race.needed:
            return WON
        our_part = sum(map(mul, OURS, self._ours.measures(standings)))
        return our_part + self._their_part(tuple(map(max, zip(*aims, strict=True)))) + WAITING_FOR_OUR_TURN

    def as_it_stands(self) -> float:
        return self.judge(self.stance(unit, box) for box, unit in self._position.friends.items())

    def _their_part(self, exposures: tuple[float, ...]) -> float:
        if exposures not in self._their_parts:
            units = [unit._replace(exposure=each) for unit, each in zip(self.enemies, exposures, strict=True)]
            self._their_parts[exposures] = sum(map(mul, THEIRS, self._theirs.measures(units)))
        return self._their_parts[exposures]
