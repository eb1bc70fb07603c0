"""What the site needs from a game that is played on a real board.

The board holds the positions, so the players judge range, sight and movement. A status sheet keeps everything else.
A game offers one as `SHEET` in `games.<game>.status_sheet`, and a game without that module is simply not offered.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct

from games.rules.basics import SIDES, Json, Side, read, to_json
from games.rules.dice import CheckableDice, Dice, Die, Face, Roll
from games.rules.errors import GameOver
from games.rules.protocol import Ending, Game, Outcome, S, Step, game_over


class Mark(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """Something that the players write on a sheet. A game's marks extend this, each with its `tag`."""


class Finish(Mark, frozen=True, tag="finish"):
    """Stops any game early. On `scores`, it is decided as it would be at the round limit."""

    winner: Literal["blue", "red", "draw", "scores"]


class SheetDice(CheckableDice):
    """Faces that belong to one occasion, and within it to one side.

    A roll that is undone shows the same faces when it is made again, and they can never be spent on anything else.
    """

    def __init__(self, secret: bytes, occasion: str) -> None:
        super().__init__(secret, (occasion, ""))
        self._of_side = {side: CheckableDice(secret, (occasion, side)) for side in SIDES}

    def roll(self, die: Die, side: Side) -> Face:
        face = self._of_side[side].roll(die, side)
        self.rolls.append(Roll(side, die.name, face))
        return face


class StatusSheet(ABC, Generic[S]):
    """One game's sheet, bound to the same setup that an online match would have."""

    state_type: type[S]
    mark_type: Any  # the union of the game's `Mark` classes

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    @abstractmethod
    def start(self) -> S:
        """The sheet before anything is written on it. No die is rolled."""

    @abstractmethod
    def resolve(self, state: S, mark: Any, dice: Dice) -> Step[S]:
        """Write one mark, or raise `Illegal`. There is at least one event."""

    @abstractmethod
    def outcome_on_scores(self, state: S) -> Outcome: ...

    @abstractmethod
    def scenery(self) -> Json:
        """What the page needs that never changes."""

    @abstractmethod
    def view(self, state: S) -> Json:
        """What the sheet shows now."""

    def dice_name(self, mark: Any) -> str:
        """Marks that a player could make in each other's place must share a name, or Undo would buy a second roll."""
        return str(mark.__struct_config__.tag)

    def occasion(self, state: S, data: object) -> str:
        """Which dice an action would roll, such as one counter's shot in one round. It is always ASCII."""
        return ascii((state.round, state.turn, self.dice_name(self._read(data))))

    def apply(self, state: S, data: object, dice: Dice) -> Step[S]:
        mark = self._read(data)
        if state.outcome:
            raise GameOver("The game is over. Undo its last step to play on.")
        if not isinstance(mark, Finish):
            return self.resolve(state, mark, dice)
        if mark.winner == "scores":
            outcome = self.outcome_on_scores(state)
        elif mark.winner == "draw":
            return self.game.apply(state, Ending(state.turn, "draw"), dice)
        else:
            outcome = Outcome(mark.winner, "agreement", f"The players agree that {mark.winner.title()} has won.")
        return Step(msgspec.structs.replace(state, outcome=outcome), [game_over(outcome)])

    def dump(self, state: S) -> str:
        return to_json(state)

    def load(self, saved: str) -> S:
        return msgspec.json.decode(saved, type=self.state_type)

    def _read(self, data: object) -> Any:
        return read(data, self.mark_type | Finish, "That action")
