"""Ready-made money rules for a league. A game with an armoury may list its own in `games/<game>/money.py`."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from msgspec import Struct


class MoneyPreset(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    blurb: str
    losers_grant: int
    purse: int
    gear_loan: int
    # What `paperworlds seasons` found. The first is a percentage, and the others are mean dollars.
    leader_wins_title: int
    win_pays: int
    loss_pays: int

    @property
    def settings(self) -> dict[str, int]:
        return {"losers_grant": self.losers_grant, "purse": self.purse, "gear_loan": self.gear_loan}


class MoneyPresets(Struct, frozen=True):
    presets: Sequence[MoneyPreset] = ()
    # How the figures were found, for an organiser to read.
    basis: str = ""
    # The log-odds of a win grow by this times the logarithm of the ratio of the two kits' values.
    gear_effect: float = 0
    # The preset that the pages start a league on, by its choice of rules. Both are slugs. Other rules take the first.
    starting: Mapping[str, str] = {}

    def starting_under(self, rule_set: str) -> MoneyPreset:
        return next((preset for preset in self.presets if preset.slug == self.starting.get(rule_set)), self.presets[0])

    def matching(self, settings: Mapping[str, Any]) -> MoneyPreset | None:
        """The preset that a season's settings amount to, if any."""
        return next((preset for preset in self.presets if preset.settings.items() <= settings.items()), None)


def money_presets(game: str) -> MoneyPresets:
    name = f"games.{game}.money"
    return import_module(name).PRESETS if find_spec(name) else MoneyPresets()
