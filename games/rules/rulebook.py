"""What the site needs to know of a game before one is under way."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from games.rules.basics import Json, Level, Side
from games.rules.chances import Forecaster
from games.rules.gear import Armoury, GearTables, Loadout
from games.rules.options import Caution, Option, RuleSet, describe_options, with_defaults
from games.rules.protocol import Action, Game


class Board(Struct, frozen=True):
    """Ground to play on. Only its own game reads the `layout`."""

    slug: str
    name: str
    layout: Json


class Lineup(Struct, frozen=True):
    """What one side brings. The roster and the loadout are empty in a game with no armoury."""

    roster: str = ""
    loadout: Loadout = ()
    # The player's own names for counters, by each `Nameable.key`.
    nicknames: Mapping[str, str] = {}


class Nameable(Struct, frozen=True):
    """A counter that its player may name."""

    key: str
    name: str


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
    # It says who is winning. A game without one has no reviews.
    forecaster: Forecaster | None = None
    # The computer players that it has, weakest first.
    levels: Sequence[Level] = ("easy", "normal", "hard")
    cautions: Sequence[Caution] = ()

    @property
    def rule_sets(self) -> Sequence[RuleSet]:
        """The plain choices that pages offer. New leagues and quick games start on the first."""
        classic = RuleSet(slug="classic", name="Classic", blurb="The game with our usual house rules.", options={})
        if "as_printed" not in self.presets:
            return (classic,)
        blurb = "The author's rules, with no house rules."
        return classic, RuleSet(slug="as_printed", name="As printed", blurb=blurb, options=self.presets["as_printed"])

    def house_rules(self, rule_set: RuleSet) -> Json:
        """The value of every house rule under a rule set."""
        return with_defaults([option for option in self.options if option.house_rule], rule_set.options)

    def find_rule_set(self, slug: str) -> RuleSet | None:
        return next((each for each in self.rule_sets if each.slug == slug), None)

    def starting_board(self, rule_set: RuleSet | None) -> str:
        """The slug of the board that pages start on under these rules. The API always starts on the first board."""
        return rule_set.boards[0] if rule_set and rule_set.boards else self.boards[0].slug

    def rule_set_of(self, options: Json) -> RuleSet | None:
        """The rule set that these options amount to, if any. Rules that their mode does not use are ignored."""
        values = with_defaults(self.options, options)
        used = [option.key for option in self.options if option.house_rule and option.applies(values)]
        for rule_set in self.rule_sets:
            rules = self.house_rules(rule_set)
            if all(values[key] == rules[key] for key in used):
                return rule_set
        return None

    def describe(self, options: Json) -> list[str]:
        """Options as short phrases for a player. A rule set's name stands for a long list of house rules."""
        phrases = describe_options(self.options, options)
        choices = describe_options([option for option in self.options if not option.house_rule], options)
        rule_set = self.rule_set_of(options)
        return [*choices, f"{rule_set.name} rules"] if rule_set and len(phrases) > len(choices) + 2 else phrases

    def cautions_for(self, options: Json) -> list[Caution]:
        """What is known to be lopsided about these options, which may name a board."""
        values = {self.board_word: self.boards[0].slug} | with_defaults(self.options, options)
        return [caution for caution in self.cautions if all(values[key] in held for key, held in caution.when.items())]

    def nameable(self, tables: Json, roster: str) -> Sequence[Nameable]:
        """The counters that a team may name: a roster's, by their numbers from 1. `compose` is given the names."""
        found = GearTables.of(tables).roster(roster) if self.armoury else None
        return [
            Nameable(str(number), counter.name) for number, counter in enumerate(found.counters if found else (), 1)
        ]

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

    def best_shot(self, game: Any, state: Any) -> Action | None:
        """The next action of "fire all remaining shots" for the side to act, or None if it is not shooting.

        It depends on the position alone. Once no shot is worth taking, it is the action that ends the shooting.
        """
        return None
