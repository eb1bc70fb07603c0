"""The fields that choose a season's money rules."""

from django import forms

from core.forms import Tiles
from games.money import money_presets
from leagues.queries.money_presets import effect_of

OWN_AMOUNTS = "own"
LOANS = {0: "No loans", 50: "Half the difference", 100: "The whole difference"}


class MoneyPresetField(Tiles):
    """Each preset with what it does. It cleans to a preset's slug, or to nothing."""

    def __init__(self, game: str, with_own: bool) -> None:
        offered = money_presets(game)
        tiles = {preset.slug: (preset.name, f"{preset.blurb} {effect_of(preset)}") for preset in offered.presets}
        if with_own:
            tiles[OWN_AMOUNTS] = ("My own amounts", "Set the grant, the purse and the loans one by one.")
        super().__init__("After each game", tiles, next(iter(tiles)))
        self.required = False
        self.basis = offered.basis

    def clean(self, value: str) -> str:
        chosen = super().clean(value)
        return "" if chosen == OWN_AMOUNTS else chosen


def loan_field(current: int) -> forms.Field:
    """A share that was set through the API stays on offer."""
    shares = {current: f"{current}% of the difference"} | LOANS
    return forms.TypedChoiceField(
        label="Gear loans",
        choices=sorted(shares.items()),
        coerce=int,
        required=False,
        empty_value=None,
        help_text="The side that fields less gear borrows weapons for that match, at no cost.",
    )
