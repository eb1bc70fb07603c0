"""What a campaign asks of a game: its ladder of named computer opponents. It needs no database.

A game answers with `OPPONENTS` in `games/<game>/ladder`, gentlest first. One with no such module has no campaign.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from msgspec import Struct

from games.rules.basics import Json, Level
from games.rules.protocol import Action
from games.rules.registry import rulebook
from games.rules.rulebook import Board


class Habit(Struct, frozen=True):
    name: str
    text: str
    # Stands in for `Rulebook.computer_actions`, and takes the same arguments.
    play: Callable[[Any, Any, Level, Random], Sequence[Action]]


class Opponent(Struct, frozen=True, kw_only=True):
    """Saved bouts name an opponent and its board by their slugs, so neither slug may ever change."""

    slug: str
    name: str
    introduction: str
    # What they say on losing, and on winning.
    concession: str
    boast: str
    level: Level
    habit: Habit
    board: Board
    # What it changes in the rules that quick games start on.
    options: Json = {}
    # How the bout is won, where a game has more than one way.
    goal: str = ""
    # These three are for a game with an armoury. `kit` lists weapons by slug, and `purse` is what the winner takes.
    roster: str = ""
    kit: tuple[str, ...] = ()
    purse: int = 0

    def rules(self, game: str) -> Json:
        """The options of a bout, without its board."""
        book = rulebook(game)
        return book.house_rules(book.rule_sets[0]) | self.options

    def actions(self, game: Any, state: Any, random: Random) -> Sequence[Action]:
        return self.habit.play(game, state, self.level, random)


@cache
def ladder_of(game: str) -> Sequence[Opponent]:
    name = f"games.{rulebook(game).slug}.ladder"
    return import_module(name).OPPONENTS if find_spec(name) else ()


def find_opponent(game: str, slug: str) -> Opponent | None:
    return next((opponent for opponent in ladder_of(game) if opponent.slug == slug), None)
