"""Looks one turn ahead in Capture the Flag: how far could each side then carry a flag?"""

from msgspec.structs import replace

from games.rules.arena.computer.relay import stints
from games.rules.arena.computer.routes import Slope
from games.rules.arena.computer.survey import Survey, Unit, units
from games.rules.arena.movement import Field
from games.rules.arena.state import ArenaState
from games.rules.arena.terrain import Mask
from games.rules.basics import Side, other

# In steps, beyond the ground gained: for holding the flag at all, and for getting it home.
HOLDING, WINNING = 4, 25


class Foresight:
    def __init__(self, survey: Survey, state: ArenaState) -> None:
        self.survey = survey
        rested = [
            replace(piece, steps=fighter.speed, gave=False)
            for fighter, piece in zip(survey.setup.fighters, state.pieces, strict=True)
        ]
        self.state = replace(state, pieces=tuple(rested))
        self.length = survey.to_home.cost(survey.away)

    def value(self, unit: Unit, square: Mask) -> float:
        """Of this counter ending its movement on a square."""
        survey, pieces = self.survey, list(self.state.pieces)
        number = unit.fighter.number
        pieces[number] = replace(pieces[number], at=next(survey.terrain.squares(square)))
        state = replace(self.state, pieces=tuple(pieces))
        ours = self._progress(state, survey.side, survey.to_home)
        theirs = self._progress(state, other(survey.side), survey.to_away)
        return survey.style.ambition * ours - survey.style.foresight * theirs

    def _progress(self, state: ArenaState, side: Side, homeward: Slope) -> float:
        setup = self.survey.setup
        team = units(setup, state, side)
        to_flag = self.survey.to_away if side == self.survey.side else self.survey.to_home
        if not any(unit.piece.carrying or to_flag.cost(unit.bit) <= unit.piece.steps for unit in team):
            return 0
        best = 0
        for stint in stints(Field(setup, state, side), team, homeward, len(team)):
            if stint.cost == 0:
                return HOLDING + self.length + WINNING
            best = max(best, HOLDING + self.length - stint.cost)
        return best
