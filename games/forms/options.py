"""A game's options and its board, as a form."""

from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from core.refusals import Refusal
from games.queries.boards import boards_for, find_board
from games.queries.options import resolve_options
from games.rules.basics import Json
from games.rules.options import Choice, Number, Option
from games.rules.registry import rulebook


class OptionsForm(forms.Form):
    """Once valid, `options` holds the resolved options."""

    options: Json

    def __init__(self, game: str, user: User | AnonymousUser, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.book = rulebook(game)
        self.boards = boards_for(game, user)
        word = self.book.board_word
        # A co-organiser keeps a league's board even when it is someone else's.
        if word in self.initial and all(board.slug != self.initial[word] for board in self.boards):
            self.boards.append(find_board(game, self.initial[word]))
        choices = [(board.slug, board.name) for board in self.boards]
        self.fields[word] = forms.ChoiceField(label=word.capitalize(), choices=choices, initial=choices[0][0])
        self.fields |= {option.key: _field(option) for option in self.book.options}

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.options = resolve_options(self.book.slug, self.cleaned_data)
        except Refusal as error:
            raise forms.ValidationError(str(error)) from None


def _field(option: Option) -> forms.Field:
    common = {"label": option.label, "help_text": option.help, "initial": option.default}
    if isinstance(option, Choice):
        return forms.ChoiceField(choices=list(option.choices.items()), **common)
    if isinstance(option, Number):
        return forms.IntegerField(min_value=option.least, max_value=option.most, required=not option.optional, **common)
    return forms.BooleanField(required=False, **common)
