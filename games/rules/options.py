"""The choices made before a game. A game lists them once, and forms, the API and summaries follow from the list."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from games.rules.basics import Json
from games.rules.errors import Malformed


class Option(Struct, frozen=True, kw_only=True):
    key: str
    label: str
    default: Any
    help: str = ""
    house_rule: bool = False
    # The option matters only while another has this value, as in ("mode", "orbs").
    only_when: tuple[str, str] | None = None

    def applies(self, values: Json) -> bool:
        return self.only_when is None or values[self.only_when[0]] == self.only_when[1]

    def check(self, value: object) -> None:
        raise NotImplementedError

    def describe(self, value: Any) -> str:
        raise NotImplementedError


class Choice(Option, frozen=True, kw_only=True):
    choices: dict[str, str]

    def check(self, value: object) -> None:
        if not isinstance(value, str) or value not in self.choices:
            raise Malformed(f"{self.label} must be one of: {', '.join(self.choices)}.")

    def describe(self, value: Any) -> str:
        return self.choices[value]


class Switch(Option, frozen=True, kw_only=True):
    def check(self, value: object) -> None:
        if not isinstance(value, bool):
            raise Malformed(f"{self.label} must be true or false.")

    def describe(self, value: Any) -> str:
        return f"{self.label} {'on' if value else 'off'}"


class Number(Option, frozen=True, kw_only=True):
    least: int
    most: int
    optional: bool = False

    def check(self, value: object) -> None:
        if value is None and self.optional:
            return
        if type(value) is not int or not self.least <= value <= self.most:
            raise Malformed(f"{self.label} must be a whole number from {self.least} to {self.most}.")

    def describe(self, value: Any) -> str:
        return f"No {self.label.lower()}" if value is None else f"{self.label}: {value}"


class RuleSet(Struct, frozen=True, kw_only=True):
    """A plain choice that sets every house rule at once."""

    slug: str
    name: str
    # How it differs from the print, in a sentence.
    blurb: str
    # The house rules that it moves from their defaults.
    options: Json
    # The slugs of the shipped boards on which it has been measured as fair. Pages start it on the first. None means
    # that it makes no claim about any board.
    boards: tuple[str, ...] | None = None


class Caution(Struct, frozen=True, kw_only=True):
    """A setting that is known to be lopsided."""

    # The option, or the rulebook's `board_word`, beside which a page shows it.
    about: str
    # It holds while each of these options has one of these values.
    when: dict[str, tuple[Any, ...]]
    text: str


def with_defaults(options: Sequence[Option], values: Mapping[str, Any]) -> Json:
    """Stored values lack any option that was added after they were saved."""
    return {option.key: option.default for option in options} | dict(values)


def read_options(options: Sequence[Option], given: Mapping[str, Any]) -> Json:
    """Every option's value: the one given, checked, or else its default."""
    if unknown := sorted(given.keys() - {option.key for option in options}):
        raise Malformed(f"This game has no option called {unknown[0][:40]!r}.")
    values = {option.key: given.get(option.key, option.default) for option in options}
    for option in options:
        option.check(values[option.key])
    return values


def describe_options(options: Sequence[Option], values: Json) -> list[str]:
    """Every choice that applies, and the house rules that differ from their defaults."""
    values = with_defaults(options, values)
    return [
        option.describe(values[option.key])
        for option in options
        if option.applies(values) and not (option.house_rule and values[option.key] == option.default)
    ]
