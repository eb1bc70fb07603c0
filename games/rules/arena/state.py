"""What changes in play, and the actions that change it."""

from typing import Literal

from msgspec import Struct

from games.rules.basics import Side, Square
from games.rules.effects.base import Condition
from games.rules.protocol import Action, State

Phase = Literal["deploy", "move", "shoot"]
Load = Literal["flag", "orb"]


class Piece(Struct, frozen=True, array_like=True, gc=False):
    """One counter's condition. It is saved as an array, so a new field goes last, with a default."""

    at: Square | None
    hp: int
    steps: int
    # Which of its fighter's `hands` and `guns` it holds.
    hand: int = 0
    gun: int = 0
    carrying: Load | None = None
    # The state's `clock` when it last moved or respawned (A8).
    moved: int = 0
    stopped: bool = False
    gave: bool = False
    shot: bool = False
    damage: int = 0
    kills: int = 0
    captures: int = 0
    # While it is off the board, the first round in which it may return.
    returns: int = 0
    conditions: tuple[Condition, ...] = ()


class Score(Struct, frozen=True, array_like=True, gc=False):
    kills: int = 0
    ground: int = 0
    banked: int = 0
    took_flag: bool = False
    points: int = 0


class ArenaState(State, frozen=True, kw_only=True):
    phase: Phase
    # In the order of the setup's fighters: Blue's roster, then Red's.
    pieces: tuple[Piece, ...]
    orbs: tuple[Square, ...]
    scores: dict[Side, Score]
    clock: int = 0
    # The side that moves first in this round (A32).
    first: Side = "blue"


class Place(Action, frozen=True, tag="place"):
    piece: str
    to: Square


class Move(Action, frozen=True, tag="move"):
    piece: str
    to: Square


class Give(Action, frozen=True, tag="give"):
    piece: str
    target: str


class Take(Action, frozen=True, tag="take"):
    piece: str


class Shoot(Action, frozen=True, tag="shoot"):
    piece: str
    target: str
    gun: str


class End(Action, frozen=True, tag="end"):
    pass


ArenaAction = Place | Move | Give | Take | Shoot | End
