from typing import Any

from django import forms

from accounts.models import User
from games.forms.options import OptionsForm
from games.rules.basics import LEVELS
from games.rules.registry import rulebook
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


class TrialForms:
    """How much to play, and on what board with what options."""

    def __init__(self, game: str, user: User, data: Any, board: str = "") -> None:
        word = rulebook(game).board_word
        self.run = RunForm(data)
        self.setting = OptionsForm(game, user, data, initial={word: board} if board else {})
        if board:
            self.setting.fields[word].widget = forms.HiddenInput()
            self.setting.fields[word].disabled = True

    def is_valid(self) -> bool:
        return self.run.is_valid() and self.setting.is_valid()

    @property
    def terms(self) -> dict[str, Any]:
        return self.run.cleaned_data | {"options": self.setting.options}
