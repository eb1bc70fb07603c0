"""The fields that choose a season's money rules."""

from django import forms

from core.forms import Tiles
from games.money import money_presets
from games.rules.rulebook import Rulebook
from leagues.queries.money_presets import effect_of

TileWords = dict[str, tuple[str, str]]

OWN_AMOUNTS = "own"
OWN_TILE = {OWN_AMOUNTS: ("My own amounts", "Set the grant, the purse and the loans one by one.")}
LOANS = {0: "No loans", 50: "Half the difference", 100: "The whole difference"}


class MoneyPresetField(Tiles):
    """Each preset with what it does, between the other tiles given. It cleans to a preset's slug, or to nothing."""

    def __init__(self, game: str, first: TileWords | None = None, last: TileWords | None = None) -> None:
        offered = money_presets(game)
        self._presets = {each.slug: (each.name, f"{each.blurb} {effect_of(each)}") for each in offered.presets}
        tiles = (first or {}) | self._presets | (last or {})
        super().__init__("After each game", tiles, next(iter(tiles)))
        self.required = False
        self.basis = offered.basis

    def clean(self, value: str) -> str:
        chosen = super().clean(value)
        return chosen if chosen in self._presets else ""


class FirstMoneyField(MoneyPresetField):
    """For a new league, whose money follows its choice of rules unless the organiser picks a preset."""

    def __init__(self, book: Rulebook) -> None:
        offered = money_presets(book.slug)
        self.starting = {rule_set.slug: offered.starting_under(rule_set.slug) for rule_set in book.rule_sets}
        super().__init__(book.slug, first={"usual": ("To suit the rules", "The usual money for the rules above.")})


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
