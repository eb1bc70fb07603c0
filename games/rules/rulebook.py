"""What the site needs to know of a game before one is under way."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from games.rules.basics import Json, Level, Side
from games.rules.gear import Armoury, Loadout
from games.rules.options import Option
from games.rules.protocol import Action, Game


class Board(Struct, frozen=True):
    """Ground to play on. Only its own game reads the `layout`."""

    slug: str
    name: str
    layout: Json


class Lineup(Struct, frozen=True):
    """What one side brings. Both parts are empty in a game with no armoury."""

    roster: str = ""
    loadout: Loadout = ()


class Rulebook(ABC):
    slug: str
    name: str
    author: str
    blurb: str
    # Raised whenever a change would make a record or a match under way play differently. See `open_version`.
    version: int
    options: Sequence[Option]
    # Named sets of option values: {"as_printed": {...}}.
    presets: Mapping[str, Json]
    # What the game calls its ground, which is also the option that chooses it. The first board is the default.
    board_word: str
    boards: Sequence[Board]
    armoury: Armoury | None = None

    @abstractmethod
    def printed_tables(self) -> Json:
        """The numbers an admin may edit, as they ship."""

    @abstractmethod
    def check_board(self, layout: object) -> None:
        """Raise a `RuleError` that says why a layout cannot be played on."""

    def check_pieces(self, layout: Json, tables: Json, new: bool = False) -> None:  # noqa: B027
        """Raise a `RuleError` if a sound layout needs a piece that the tables lack or, if it is `new`, have retired."""

    @abstractmethod
    def check_options(self, options: Json, layout: Json) -> None:
        """Raise a `RuleError` if options that are each in range do not suit this board."""

    @abstractmethod
    def compose(self, options: Json, layout: Json, tables: Json, lineups: Mapping[Side, Lineup]) -> Json:
        """A record's `setup`, holding every table that the game will be played with."""

    @abstractmethod
    def open(self, setup: object) -> Game[Any]:
        """Bind today's rules to a setup, or raise `Malformed`."""

    def open_version(self, setup: object, version: int) -> Game[Any]:
        """Bind the rules as they were in `version`, for a record or match that began under it.

        A game overrides this to tell its rules the version, so that a changed rule can keep its old form as well.
        """
        return self.open(setup)

    @abstractmethod
    def computer_actions(self, game: Any, state: Any, level: Level, random: Random) -> Sequence[Action]:
        """A computer player's next action or actions. Only the last may roll dice, pass the turn or end the game."""
