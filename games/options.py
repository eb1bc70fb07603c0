"""A game's options with its board, as the API takes them and as a form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from accounts.refusals import Refusal
from games.boards import boards_for, find_board
from games.rules.basics import Json
from games.rules.errors import RuleError
from games.rules.options import Choice, Number, Option, describe_options, read_options
from games.rules.registry import rulebook


def resolve_options(game: str, given: Mapping[str, Any]) -> Json:
    """Every option's value and the board's slug, checked. A `preset` supplies values that `given` may override."""
    book = rulebook(game)
    chosen = dict(given)
    if preset := chosen.pop("preset", None):
        if not isinstance(preset, str) or preset not in book.presets:
            raise Refusal("no_such_preset", f"The presets of {book.name} are: {', '.join(book.presets)}.")
        chosen = book.presets[preset] | chosen
    board = find_board(game, chosen.pop(book.board_word, book.boards[0].slug))
    values = read_options(book.options, chosen)
    book.check_options(values, board.layout)
    return values | {book.board_word: board.slug}


def check_pinned(game: str, options: Json, pinned: Json | None) -> None:
    """Refuse resolved options whose board is too new for a league's pinned tables. The site's own lack nothing."""
    if pinned:
        book = rulebook(game)
        try:
            book.check_pieces(find_board(game, options[book.board_word]).layout, pinned)
        except RuleError as error:
            raise Refusal("not_in_pinned_tables", f"This season has pinned its tables. {error}") from None


def summarise_options(game: str, options: Json) -> list[str]:
    """Resolved options as short phrases for a player."""
    book = rulebook(game)
    return [find_board(game, options[book.board_word]).name, *describe_options(book.options, options)]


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
        except (RuleError, Refusal) as error:
            raise forms.ValidationError(str(error)) from None


def _field(option: Option) -> forms.Field:
    common = {"label": option.label, "help_text": option.help, "initial": option.default}
    if isinstance(option, Choice):
        return forms.ChoiceField(choices=list(option.choices.items()), **common)
    if isinstance(option, Number):
        return forms.IntegerField(min_value=option.least, max_value=option.most, required=not option.optional, **common)
    return forms.BooleanField(required=False, **common)
