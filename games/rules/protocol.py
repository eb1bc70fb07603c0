"""What the site needs from a game under way. States are immutable, and `apply` is the only way to a new one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import Struct

from games.rules.basics import Json, Side, Winner, other, read, to_json
from games.rules.dice import Dice, Die
from games.rules.errors import GameOver, Malformed, OutOfTurn

# Every event has a `type`, and a `text` that explains it to a player. One that rolled lists its `rolls`.
Event = Json


class Outcome(Struct, frozen=True):
    winner: Winner
    reason: str
    text: str
    by_objective: bool = False


class State(Struct, frozen=True, kw_only=True):
    """A game's state extends this with whatever changes in play. What the setup fixes stays in the `Game`."""

    turn: Side
    round: int = 1
    outcome: Outcome | None = None


class Action(Struct, frozen=True, tag_field="type"):
    """A game's actions extend this, each with its `tag`."""

    side: Side


class Ending(Struct, frozen=True):
    """Stops any game, whoever's turn it is. A `draw` names the side that accepted it."""

    side: Side
    type: Literal["resign", "timeout", "draw"]


class PieceTally(Struct, frozen=True, omit_defaults=True):
    piece: str
    side: Side
    name: str
    damage: int
    kills: int
    captures: int
    # Given only if `name` is its player's own, so that a counter's career follows it from one name to the next.
    printed_name: str = ""


class Tally(Struct, frozen=True):
    kills: dict[Side, int]
    pieces: list[PieceTally]


S = TypeVar("S", bound=State)


class Step(NamedTuple, Generic[S]):
    state: S
    events: list[Event]
    # A plain move: it rolled nothing, and the same side is still to act in the same phase.
    undoable: bool = False


class Game(ABC, Generic[S]):
    """One game's rules, bound to one setup."""

    state_type: type[S]
    action_type: Any  # the union of the game's `Action` classes
    dice: Sequence[Die]

    @abstractmethod
    def start(self, dice: Dice) -> Step[S]: ...

    @abstractmethod
    def legal_actions(self, state: S) -> Sequence[Action]:
        """Exactly the actions that `apply` accepts, endings aside."""

    @abstractmethod
    def resolve(self, state: S, action: Any, dice: Dice) -> Step[S]:
        """Play an action of the side to act, or raise `Illegal` before any die is rolled."""

    @abstractmethod
    def scenery(self) -> Json:
        """What a board needs that never changes: the ground, names and numbers."""

    @abstractmethod
    def view(self, state: S) -> Json:
        """The position. Both players and every spectator see the same one."""

    @abstractmethod
    def advice(self, state: S) -> Json:
        """Paths, exact odds and reasons for the side to act. It may be slow, so it is made only on request."""

    @abstractmethod
    def tally(self, state: S) -> Tally: ...

    def advice_to_send(self, state: S) -> Json:
        """The same JSON as `advice`. To save time, a game may give parts of it ready encoded, as `msgspec.Raw`."""
        return self.advice(state)

    def to_act(self, state: S) -> Side | None:
        return None if state.outcome else state.turn

    def read_action(self, data: object) -> Action | Ending:
        if not isinstance(data, dict):
            raise Malformed("An action must be an object with a side and a type.")
        kind = data.get("type")
        shape = _shapes(self.action_type).get(kind) if isinstance(kind, str) else None
        return read(data, shape or self.action_type, "That action")

    def apply(self, state: S, action: Action | Ending, dice: Dice) -> Step[S]:
        if state.outcome:
            raise GameOver("The game is already over.")
        if isinstance(action, Ending):
            outcome = _outcome_of(action)
            return Step(msgspec.structs.replace(state, outcome=outcome), [game_over(outcome)])
        if action.side != state.turn:
            raise OutOfTurn(f"It is {state.turn.title()}'s turn.")
        return self.resolve(state, action, dice)

    def dump(self, state: S) -> str:
        return to_json(state)

    def load(self, saved: str) -> S:
        return msgspec.json.decode(saved, type=self.state_type)


@cache
def _shapes(action_type: Any) -> dict[str, Any]:
    """Each class of action by its `type`. Reading one class is much quicker than reading their union."""
    shapes = {shape.__struct_config__.tag: shape for shape in get_args(action_type)}
    return shapes | dict.fromkeys(("resign", "timeout", "draw"), Ending)


def game_over(outcome: Outcome) -> Event:
    """The last event of every game."""
    return {"type": "game_over", "text": outcome.text, "winner": outcome.winner, "reason": outcome.reason}


def _outcome_of(ending: Ending) -> Outcome:
    if ending.type == "draw":
        return Outcome("draw", "agreement", "The players agree to a draw.")
    deed = "resigns" if ending.type == "resign" else "runs out of time"
    winner = other(ending.side)
    return Outcome(winner, ending.type, f"{ending.side.title()} {deed}. {winner.title()} wins.")
