"""Looks one turn ahead in Capture the Flag: how far could each side then carry a flag?"""

from typing import NamedTuple

from msgspec.structs import replace

from games.rules.arena.computer.relay import Stint, stints
from games.rules.arena.computer.survey import Survey, Unit, open_slope, units
from games.rules.arena.movement import Field
from games.rules.arena.setup import Setup
from games.rules.arena.state import ArenaState
from games.rules.arena.terrain import Mask
from games.rules.basics import Side, other

# In steps, beyond the ground gained: for holding the flag at all, and for getting it home.
HOLDING, WINNING = 4, 25


class Run(NamedTuple):
    """The relay that would get the flag furthest, if the side can get it at all, and every square it could reach."""

    best: Stint | None
    reach: Mask


def rested(setup: Setup, state: ArenaState) -> ArenaState:
    pieces = zip(setup.fighters, state.pieces, strict=True)
    return replace(state, pieces=tuple([replace(piece, steps=fighter.speed, gave=False) for fighter, piece in pieces]))


def furthest_run(setup: Setup, state: ArenaState, side: Side) -> Run:
    terrain, team = setup.terrain, units(setup, state, side)
    to_flag, homeward = (open_slope(terrain, terrain.bit(terrain.base[owner])) for owner in (other(side), side))
    best, reach = None, 0
    if any(unit.piece.carrying or to_flag.cost(unit.bit) <= unit.piece.steps for unit in team):
        for stint in stints(Field(setup, state, side), team, homeward, len(team)):
            reach |= stint.reach
            if not best or stint.cost < best.cost:
                best = stint
            if not stint.cost:
                break
    return Run(best, reach)


def coming_home(setup: Setup, state: ArenaState) -> Unit | None:
    """Under A29, the enemy that could still bring a flag home in this round, as it would stand there."""
    if not setup.flag_must_be_held or state.turn != state.first:
        return None
    enemy = other(state.turn)
    run, base = furthest_run(setup, state, enemy).best, setup.terrain.base[enemy]
    if not run or run.cost:
        return None
    return Unit(run.unit.fighter, replace(run.unit.piece, at=base, carrying="flag"), setup.terrain.bit(base))


class Foresight:
    """For one counter. The runs are worked out without it, and again only from squares where it could change them."""

    def __init__(self, survey: Survey, state: ArenaState, unit: Unit) -> None:
        self.survey, self.unit = survey, unit
        self.state = rested(survey.setup, state)
        self.length = survey.to_home.cost(survey.away)
        without = self._with_unit_on(0)
        self.ours = furthest_run(survey.setup, without, survey.side)
        self.theirs = furthest_run(survey.setup, without, other(survey.side))
        self.in_the_way = survey.terrain.surround(self._swept(self.theirs.best))
        self.to_hand = self._within(survey.terrain.surround(self.ours.reach or survey.away), unit.fighter.speed)

    def value(self, square: Mask) -> float:
        """Of this counter ending its movement on a square."""
        survey, ours, theirs = self.survey, self.ours, self.theirs
        if square & self.to_hand:
            ours = furthest_run(survey.setup, self._with_unit_on(square), survey.side)
        if square & self.in_the_way:
            theirs = furthest_run(survey.setup, self._with_unit_on(square), other(survey.side))
        return survey.style.ambition * self._progress(ours) - survey.style.foresight * self._progress(theirs)

    def _with_unit_on(self, square: Mask) -> ArenaState:
        pieces, number = list(self.state.pieces), self.unit.fighter.number
        pieces[number] = replace(pieces[number], at=next(self.survey.terrain.squares(square), None))
        return replace(self.state, pieces=tuple(pieces))

    def _progress(self, run: Run) -> float:
        if not run.best:
            return 0
        return HOLDING + self.length - run.best.cost + WINNING * (run.best.cost == 0)

    def _swept(self, last: Stint | None) -> Mask:
        swept = 0
        for stint in last.chain() if last else ():
            swept |= self._within(stint.unit.bit, stint.unit.piece.steps)
        return swept

    def _within(self, squares: Mask, steps: int) -> Mask:
        for _ in range(min(steps, self.length)):
            squares |= self.survey.terrain.step(squares)
        return squares
