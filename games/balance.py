"""What the balance lab asks of a game: exact figures, and contests for computer players. It needs no database.

A game answers in `games/<game>/balance.py`, with `figures(tables)` and `contests(tables, options, layout)`.
One with no such module is asked only how often Blue wins.
"""

from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

from msgspec import Struct

from games.rules.basics import SIDES, Json, Side
from games.rules.registry import rulebook
from games.rules.simulation import computer_setup

# The contest that every game has. The lab also takes a game's length from it.
BLUE = "blue"


class Measure(Struct, frozen=True):
    heading: str
    unit: Literal["number", "chance", "money", "whole"] = "number"


class FigureRow(Struct, frozen=True):
    name: str
    # None where a measure does not apply.
    values: tuple[Fraction | int | None, ...]


class Figures(Struct, frozen=True):
    title: str
    note: str
    measures: tuple[Measure, ...]
    rows: dict[str, FigureRow]


class Bout(Struct, frozen=True):
    setup: Json
    # The side whose wins are counted.
    side: Side


class Contest(Struct, frozen=True):
    """One question, answered by playing its bouts in rotation. Equal bouts must mean equal games."""

    label: str
    detail: str
    bouts: tuple[Bout, ...]
    # It asks about the ground and the order of play, not about the tables.
    of_board: bool = False


def figures_for(game: str, tables: Json) -> list[Figures]:
    return module.figures(tables) if (module := _module(game)) else []


def contests_for(game: str, tables: Json, options: Json, layout: Json) -> dict[str, Contest]:
    """By a key that is the same under any tables. `options` does not name the board."""
    if module := _module(game):
        return module.contests(tables, options, layout)
    setup = computer_setup(rulebook(game), dict.fromkeys(SIDES, "normal"), options, layout, tables)
    return {BLUE: Contest("Blue", "Against Red", (Bout(setup, "blue"),), of_board=True)}


def _module(game: str) -> ModuleType | None:
    name = f"games.{game}.balance"
    return import_module(name) if find_spec(name) else None
