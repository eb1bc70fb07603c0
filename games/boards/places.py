"""The place that a board is shown in: its ground, walls and crowd. It changes no rule."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from games.rules.registry import rulebook


def place_of(game: str, rows: Sequence[Sequence[str]]) -> str:
    """A folder of the game's `art/places`, or "" for a game with no `games/<game>/places.py`."""
    module = f"games.{rulebook(game).slug}.places"
    return import_module(module).choose_place(["".join(row) for row in rows]) if find_spec(module) else ""
