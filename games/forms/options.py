"""A game's options and its board, as a form."""

import json
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from core.forms import Tiles
from core.refusals import Refusal
from games.queries.boards import boards_for, find_board
from games.queries.options import resolve_options
from games.rules.basics import Json
from games.rules.options import Caution, Choice, Number, Option
from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook

# The value of `rules` for house rules that were set one by one.
OWN_MIX = "own"


class RuleSetField(Tiles):
    """The plain choices of rules, each with how it differs from the print."""

    def __init__(self, book: Rulebook) -> None:
        tiles = {rule_set.slug: (rule_set.name, rule_set.blurb) for rule_set in book.rule_sets}
        super().__init__("Rules", tiles, book.rule_sets[0].slug)
        self.required = False


class Row(NamedTuple):
    """An option as the page draws it. `when` is the `data-when` that shows it."""

    field: forms.BoundField
    when: str
    cautions: list[tuple[str, str]]


class OptionFields(forms.Form):
    """A field for the board and for each option. Once valid, `options` holds the resolved options."""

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
            self.options = resolve_options(self.book.slug, self.chosen())
        except Refusal as error:
            raise forms.ValidationError(str(error)) from None

    def chosen(self) -> Json:
        return self.cleaned_data


class OptionsForm(OptionFields):
    """The options with the plain choices of rules above them. Given no house rules, it starts on the first choice."""

    template_name = "games/options_form.html"

    def __init__(self, game: str, user: User | AnonymousUser, *args: Any, **kwargs: Any) -> None:
        super().__init__(game, user, *args, **kwargs)
        book = self.book
        self.rule_sets = {rule_set.slug: book.house_rules(rule_set) for rule_set in book.rule_sets}
        usual = self.rule_sets[book.rule_sets[0].slug]
        initial = dict(self.initial)
        if not initial.keys() & usual.keys():
            initial |= usual
        shown = book.rule_set_of(initial)
        self.initial = initial | {"rules": shown.slug if shown else OWN_MIX}
        self.fields[book.board_word].initial = book.starting_board(shown)
        field = self.fields["rules"] = RuleSetField(book)
        field.choices = [(slug, slug) for slug in (*self.rule_sets, OWN_MIX)]

    def chosen(self) -> Json:
        values = dict(self.cleaned_data)
        house_rules = self.rule_sets.get(values.pop("rules"), {})
        return values | house_rules

    @property
    def board_row(self) -> Row:
        word = self.book.board_word
        return Row(self[word], "", self._drawn([each for each in self.book.cautions if each.about == word]))

    @property
    def choice_rows(self) -> list[Row]:
        return [self._row(option) for option in self.book.options if not option.house_rule]

    @property
    def house_rule_rows(self) -> list[Row]:
        return [self._row(option) for option in self.book.options if option.house_rule]

    @property
    def house_rules_are_open(self) -> bool:
        return self["rules"].value() not in self.rule_sets or any(row.field.errors for row in self.house_rule_rows)

    @property
    def rule_cautions(self) -> list[tuple[str, str]]:
        """They stand under the plain choices, because the single rules that they are about may be folded away."""
        return [caution for row in self.house_rule_rows for caution in row.cautions] + self._drawn(self._unmeasured())

    @property
    def rule_sets_json(self) -> str:
        return json.dumps({slug: self._by_field_name(rules) for slug, rules in self.rule_sets.items()})

    def _row(self, option: Option) -> Row:
        when = f"{self.add_prefix(option.only_when[0])} {option.only_when[1]}" if option.only_when else ""
        cautions = [caution for caution in self.book.cautions if caution.about == option.key]
        return Row(self[option.key], when, self._drawn(cautions))

    def _unmeasured(self) -> list[Caution]:
        word, cautions = self.book.board_word, []
        # A board with a caution of its own has been measured, and that caution says how it fared.
        measured = {slug for caution in self.book.cautions if caution.about == word for slug in caution.when[word]}
        for rule_set in self.book.rule_sets:
            if rule_set.boards is not None:
                others = tuple(board.slug for board in self.boards if board.slug not in {*rule_set.boards, *measured})
                text = f"{rule_set.name} rules are not known to be fair on this {word}."
                cautions.append(Caution(about=word, when={"rules": (rule_set.slug,), word: others}, text=text))
        return cautions

    def _drawn(self, cautions: list[Caution]) -> list[tuple[str, str]]:
        """Each caution's text, and as JSON the values of the fields for which the page shows it."""
        return [(caution.text, json.dumps(self._by_field_name(caution.when))) for caution in cautions]

    def _by_field_name(self, values: Json) -> Json:
        return {self.add_prefix(key): value for key, value in values.items()}


def _field(option: Option) -> forms.Field:
    common = {"label": option.label, "help_text": option.help, "initial": option.default}
    if isinstance(option, Choice):
        return forms.ChoiceField(choices=list(option.choices.items()), **common)
    if isinstance(option, Number):
        return forms.IntegerField(min_value=option.least, max_value=option.most, required=not option.optional, **common)
    return forms.BooleanField(required=False, **common)
