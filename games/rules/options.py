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
    return [
        option.describe(values[option.key])
        for option in options
        if (option.only_when is None or values[option.only_when[0]] == option.only_when[1])
        and not (option.house_rule and values[option.key] == option.default)
    ]
