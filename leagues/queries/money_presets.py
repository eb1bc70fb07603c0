"""Money presets: choosing one, and saying what it does."""

from collections.abc import Mapping
from typing import Any

from core.money import dollars
from core.refusals import Refusal
from games.money import MoneyPreset, money_presets
from games.rules.registry import rulebook


def with_money_preset(game: str, given: Mapping[str, Any]) -> Mapping[str, Any]:
    """Settings with the values of their `money_preset`, if they name one. A value given beside it wins."""
    if not (slug := given.get("money_preset")):
        return given
    presets = {preset.slug: preset for preset in money_presets(game).presets}
    if not presets:
        raise Refusal("no_money", f"{rulebook(game).name} has no money presets.")
    if slug not in presets:
        raise Refusal("no_such_preset", f"The money presets are: {', '.join(presets)}.")
    return presets[slug].settings | dict(given)


def effect_of(preset: MoneyPreset) -> str:
    comparison = "more" if preset.win_pays > preset.loss_pays else "less"
    return (
        f"An early leader wins the title in {preset.leader_wins_title}% of seasons. A win pays {comparison} than a "
        f"loss: about {dollars(preset.win_pays)} against {dollars(preset.loss_pays)}."
    )
