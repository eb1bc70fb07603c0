"""What changes in play, and the actions that change it. A unit is known by its number in `Setup.units`."""

from typing import Literal

from msgspec import Struct

from games.rules.basics import Side, Square
from games.rules.dice import Face
from games.rules.paperfield.tables import DieName
from games.rules.protocol import Action, State

StructureKind = Literal["tent", "bridge", "base"]
Buildable = Literal["unit", "tent", "base", "bridge"]
# The last die rolled this turn, once play has begun.
Phase = Literal["deploy", "start", "construction", "movement", "firing"]

BUILDABLE: tuple[Buildable, ...] = ("unit", "tent", "base", "bridge")
WHEEL: tuple[DieName, ...] = ("construction", "movement", "firing")


class Structure(Struct, frozen=True, array_like=True):
    at: Square
    kind: StructureKind
    owner: Side | None


class Score(Struct, frozen=True, array_like=True):
    kills: int = 0
    # The strengths of all that the unit destroyed, added up.
    damage: int = 0


class FieldState(State, frozen=True, kw_only=True, omit_defaults=True):
    first: Side
    phase: Phase
    # Each unit's box, or None in the deposit. A wreck keeps its box.
    at: tuple[Square | None, ...]
    wrecked: tuple[int, ...] = ()
    structures: tuple[Structure, ...]
    scores: tuple[Score, ...]
    # The rest lasts for one turn.
    rolled: dict[DieName, tuple[Face, ...]] = {}
    may_build: bool = False
    steps: int = 0
    shots: int = 0
    jammed: tuple[int, ...] = ()


class Place(Action, frozen=True, tag="place"):
    piece: str
    to: Square


class RollDie(Action, frozen=True, tag="roll"):
    die: DieName


class Build(Action, frozen=True, tag="build", omit_defaults=True):
    what: Buildable
    to: Square
    piece: str | None = None


class Move(Action, frozen=True, tag="move"):
    piece: str
    to: Square


class Shoot(Action, frozen=True, tag="shoot"):
    piece: str
    to: Square


class End(Action, frozen=True, tag="end"):
    pass


FieldAction = Place | RollDie | Build | Move | Shoot | End
