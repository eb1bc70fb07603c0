from typing import Any, cast

from django import forms

from accounts.models import User
from games.forms.options import OptionFields
from games.queries.options import starting_options
from games.rules.basics import LEVELS
from games.rules.registry import rulebook
from workbench.models import Trial
from workbench.services.trials import USUAL_GAMES

# Games a contest, and about how wide the interval round one win rate is.
SIZES = {
    40: "A glance: 40 games, ±15 points",
    USUAL_GAMES: "A fair test: 200 games, ±7 points",
    1000: "A close look: 1,000 games, ±3 points",
}


class RunForm(forms.Form):
    games = forms.TypedChoiceField(label="Size of each contest", choices=SIZES.items(), coerce=int, initial=USUAL_GAMES)
    level = forms.ChoiceField(
        label="Computer players",
        choices=[(level, level.capitalize()) for level in LEVELS],
        initial="normal",
        help_text="Hard players take much longer.",
    )
    everything = forms.BooleanField(label="Play every contest, to see the whole picture", required=False)

    def __init__(self, data: Any, last: Trial | None) -> None:
        super().__init__(data, initial={name: last.plan.get(name) for name in self.base_fields} if last else {})
        if last:
            # A run that was started through the API may be of any size.
            games = last.plan["games"]
            sizes = {games: f"As before: {games:,} games"} | SIZES
            cast(forms.ChoiceField, self.fields["games"]).choices = sorted(sizes.items())


class TrialForms:
    """How much to play, and on what board with what options. They start as the `last` run had them, if any."""

    def __init__(self, game: str, user: User, data: Any, last: Trial | None, board: str = "") -> None:
        word = rulebook(game).board_word
        self.run = RunForm(data, last)
        setting = last.plan["options"] | {word: last.board} if last else starting_options(game)
        if board:
            setting[word] = board
        self.setting = OptionFields(game, user, data, initial=setting)
        if board:
            self.setting.fields[word].widget = forms.HiddenInput()
            self.setting.fields[word].disabled = True

    def is_valid(self) -> bool:
        return self.run.is_valid() and self.setting.is_valid()

    @property
    def terms(self) -> dict[str, Any]:
        return self.run.cleaned_data | {"options": self.setting.options}
