"""What a position looks like to one side: who matters, and what each square would cost or gain a counter."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from games.rules.arena.computer.routes import Slope
from games.rules.arena.computer.style import Style
from games.rules.arena.movement import Field
from games.rules.arena.odds import Odds, at_least, blow_odds, shot_odds
from games.rules.arena.outfitting import hit_worth
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Piece
from games.rules.arena.terrain import UNREACHABLE, Mask, Terrain, band_of_fire, walking_steps
from games.rules.basics import Side, Square, other
from games.rules.gear import Weapon

# Longer shots are too costly to map out, and too rare to plan for.
FURTHEST_SHOT = 16
BREAK_OFF = 3.5
# How much more than another counter a carrier matters, and an intruder within `NEAR` steps of the base.
CARRIER, INTRUDER, NEAR = 4.0, 1.6, 6
# The same for a carrier who wins the game by living to the end of the round.
HOLDER = 40.0
# And for one who has yet to get there, and might be stopped on the way instead.
AWAITED = 10.0
# In steps, what it costs to die, and to die with a load.
DEATH, DEATH_LADEN = 3.0, 14.0


class Unit(NamedTuple):
    """A counter on the board."""

    fighter: Fighter
    piece: Piece
    bit: Mask


def units(setup: Setup, state: ArenaState, side: Side) -> list[Unit]:
    pieces = zip(setup.team[side], state.pieces[setup.span[side]], strict=True)
    return [Unit(fighter, piece, setup.terrain.bit(piece.at)) for fighter, piece in pieces if piece.at]


@lru_cache(maxsize=128)
def open_slope(terrain: Terrain, goal: Mask) -> Slope:
    return Slope(terrain, goal)


@lru_cache(maxsize=512)
def steps_from(terrain: Terrain, start: Square) -> dict[Square, int]:
    return walking_steps(terrain, start)


def odds_of_shot(shooter: Fighter, gun: Weapon, target: Fighter) -> Odds:
    return shot_odds(gun, shooter.accuracy - target.speed, target.armour)


worth_of_hit = lru_cache(maxsize=4096)(hit_worth)


def shot_damage(shooter: Fighter, gun: Weapon, target: Fighter) -> float:
    """The HP that a shot can be expected to cost its target, with its effects counted at their worth."""
    return _shot_damage(gun, shooter.accuracy - target.speed, target.armour)


@lru_cache(maxsize=4096)
def _shot_damage(gun: Weapon, accuracy_lead: int, armour: int) -> float:
    odds = shot_odds(gun, accuracy_lead, armour)
    return odds.hit * worth_of_hit(odds)


def blow_damage(attacker: Fighter, defender: Fighter) -> float:
    odds = blow_odds(attacker.hands, attacker.combat - defender.combat, defender.defence, defender.armour)
    return odds.hit * worth_of_hit(odds)


def target_priority(setup: Setup, target: Unit) -> float:
    """How much it matters to the other side that this counter dies."""
    bases, at, side = setup.terrain.base, target.piece.at, target.fighter.side
    assert at
    if target.piece.carrying:
        return HOLDER if target.piece.carrying == "flag" and at == bases[side] else CARRIER
    if at in bases.values():
        return CARRIER * 0.75
    # Under orb points there is nothing in a base to steal.
    near = not setup.orb_points and steps_from(setup.terrain, bases[other(side)]).get(at, UNREACHABLE) <= NEAR
    return INTRUDER if near else 1


def _frailty(unit: Unit) -> float:
    """How much one HP of damage counts against a counter. It is 1 for an ordinary one at full health."""
    return 40 / (unit.piece.hp + 15)


class Survey:
    def __init__(self, setup: Setup, state: ArenaState, style: Style, awaited: Unit | None = None) -> None:
        # An enemy that is not yet where it is shown, but is worth waiting for there.
        self.awaited = awaited
        self.setup, self.terrain, self.style, self.side = setup, setup.terrain, style, state.turn
        self.field = Field(setup, state, self.side)
        self.enemies = units(setup, state, other(self.side))
        self.home, self.away = self.field.home, self.terrain.bit(self.terrain.base[other(self.side)])
        self.to_home, self.to_away = open_slope(self.terrain, self.home), open_slope(self.terrain, self.away)
        self.priority = {enemy.fighter.number: target_priority(setup, enemy) for enemy in self.enemies}
        self._slopes: dict[Mask, Slope] = {}

    def slope(self, goal: Mask) -> Slope:
        """The way to a goal, round the enemy where that is worth it."""
        if goal not in self._slopes:
            self._slopes[goal] = Slope(self.terrain, goal, self.field.contact, self.style.detour)
        return self._slopes[goal]

    def appraiser(self, unit: Unit, laden: bool) -> Callable[[Mask], float]:
        """Values the fighting that would follow if this counter ended its movement on a square."""
        fighter, style = unit.fighter, self.style
        shots: list[tuple[float, Mask]] = []
        blows: list[tuple[float, float, Mask]] = []
        for enemy in self.enemies:
            foe, keen = enemy.fighter, style.aggression * self.priority[enemy.fighter.number] * _frailty(enemy)
            for gun in fighter.guns:
                shots.append((keen * shot_damage(fighter, gun, foe), self.covered(enemy, gun)))
            if foe.guns:
                gun = foe.guns[enemy.piece.gun]
                # An enemy has other targets, but a carrier draws all the fire.
                harm = shot_damage(foe, gun, fighter) * (1 if laden else 0.5)
                blows.append((0, harm, self.covered(enemy, gun)))
            # A counter with somewhere to be will have to pay to leave.
            dealt = blow_damage(fighter, foe) + BREAK_OFF * (self.priority[foe.number] > 1) / 2
            blows.append(
                (keen * dealt, blow_damage(foe, fighter) + BREAK_OFF * laden, self.terrain.surround(enemy.bit))
            )
        if holder := self.awaited:
            keen = style.aggression * AWAITED * _frailty(holder)
            for gun in fighter.guns:
                shots.append((keen * shot_damage(fighter, gun, holder.fighter), self.covered(holder, gun)))
        shots.sort(reverse=True)
        fear = style.caution * (CARRIER if laden else 1) * 20 / (unit.piece.hp + 5)
        terms = [(gain - fear * harm, squares) for gain, harm, squares in blows]

        def appraise(square: Mask) -> float:
            value = sum([worth for worth, squares in terms if squares & square])
            for worth, squares in shots:
                if squares & square:
                    return value + worth
            return value

        return appraise

    def break_off_cost(self, unit: Unit, laden: bool) -> float:
        if not unit.bit & self.field.contact:
            return 0
        risk = float(at_least(unit.piece.hp)) * (DEATH_LADEN if laden else DEATH)
        return self.style.caution * BREAK_OFF * (2 if laden else 1) + risk

    def free_squares(self, unit: Unit) -> Mask:
        """Where a counter in combat can end up without breaking off."""
        free = self.terrain.step(unit.bit)
        for enemy in self.enemies:
            if (near := self.terrain.surround(enemy.bit)) & unit.bit:
                free &= near
        return free | unit.bit

    def covered(self, enemy: Unit, gun: Weapon) -> Mask:
        """Sight runs both ways, so this serves for shots at the enemy and from it."""
        assert enemy.piece.at
        return band_of_fire(self.terrain, enemy.piece.at, gun.attack.nearest, min(gun.range, FURTHEST_SHOT))
