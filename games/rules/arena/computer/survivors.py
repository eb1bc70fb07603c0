"""The counters as the next round may find them, and how near they are to things."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules.arena.computer.casualties import Casualties
from games.rules.arena.computer.survey import steps_from
from games.rules.arena.setup import Fighter
from games.rules.arena.terrain import UNREACHABLE, Terrain
from games.rules.basics import Side, Square

# The steps within which a counter bears on a square, and how many counters on it make a presence of 1.
NEARBY, CROWD = 8, 3


class Survivor(NamedTuple):
    fighter: Fighter
    at: Square
    # That it is on that square in the next round, and the HP that it can expect.
    chance: float
    hp: float
    laden: bool


def survivors(odds: Casualties, side: Side) -> list[Survivor]:
    setup, state, found = odds.setup, odds.state, []
    for fighter in setup.team[side]:
        piece = state.pieces[fighter.number]
        if piece.at:
            chance, hp = odds.survival(fighter), odds.mean_hp(fighter)
            found.append(Survivor(fighter, piece.at, chance, hp, bool(piece.carrying)))
        else:
            back = float(piece.returns <= state.round + 1)
            found.append(Survivor(fighter, setup.terrain.respawn[side], back, back * fighter.hp, False))
    return found


def breaks_off_alive(hp: float) -> float:
    return min(max(hp - 1, 0) / 6, 1)


def steps_between(terrain: Terrain, start: Square, goal: Square) -> int:
    return steps_from(terrain, goal).get(start, UNREACHABLE)


def presence(terrain: Terrain, team: Sequence[Survivor], square: Square) -> float:
    steps = steps_from(terrain, square)
    return sum([one.chance * (1 - gap / NEARBY) for one in team if (gap := steps.get(one.at, NEARBY)) < NEARBY]) / CROWD


def soonest(terrain: Terrain, team: Sequence[Survivor], square: Square) -> float:
    """1 for a counter on the square, a half for one that is a round's walk away, a third for two, and so on."""
    steps = steps_from(terrain, square)
    shares = [one.chance / (1 + steps.get(one.at, UNREACHABLE) / max(one.fighter.speed, 0.1)) for one in team]
    return max(shares, default=0)
