"""One editable table: where its rows are stored, where they sit in a game's snapshot, and what makes them valid."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst

from core.names import clean_name
from core.refusals import Refusal
from games.rules.basics import Json
from games.rules.errors import RuleError

# Row key, then column.
Rows = dict[str, Json]
# EditableTable key, row key, then column. Edits have this shape too, and hold only what changes.
Edits = dict[str, Rows]

SLUG = re.compile(r"(?=.{1,50}\Z)[a-z0-9]+(-[a-z0-9]+)*")


class EditableTable(ABC):
    key: str
    label: str
    model: Any  # a model with `history`
    columns: tuple[str, ...]
    # What an editor needs to know about the columns.
    note = ""
    # Columns that are set when a row is added, and never again.
    fixed: tuple[str, ...] = ()
    # The edit that takes an added row out of use. No row can be added by itself to a table with none.
    retirement: Json | None = None
    # How many rows adding may bring it to, retired ones included.
    most_rows = 0

    @abstractmethod
    def read(self, snapshot: Json) -> Rows: ...

    @abstractmethod
    def write(self, snapshot: Json, rows: Rows) -> None: ...

    def query(self, game: str) -> "models.QuerySet[Any]":
        return self.model.objects.all()

    def key_of(self, stored: Any) -> str:
        return stored.slug

    def new(self, game: str, key: str) -> Any:
        return self.model(slug=key)

    def name_of(self, key: str, row: Json) -> str:
        return row.get("name") or key.replace("-", " ").capitalize()

    def group_of(self, key: str, rows: Edits) -> str:
        """The heading that a row stands under, if any."""
        return ""

    def may_add(self, key: str, rows: Edits, edits: Edits) -> bool:
        return self.retirement is not None

    def questions(self, rows: Edits) -> dict[str, forms.Field]:
        """What a form asks about a new row beside its columns. `expand` takes the answers out of the edit."""
        return {}

    def expand(self, rows: Edits, edits: Edits) -> Edits:
        """The edits, with the rows of other tables that this table's new rows bring."""
        return edits

    def follow(self, rows: Edits, edits: Edits) -> Edits:
        """The edits, with whatever they bring about in the other tables' existing `rows`."""
        return edits

    def move(self, edits: Edits, old: str, new: str) -> Edits:
        """The edits, with a row that they add put under another key."""
        return edits | {self.key: {new if key == old else key: edit for key, edit in edits[self.key].items()}}

    def restoration(self, row: Json) -> Json:
        """What restoring the printed tables does to an added row."""
        return self.retirement or {}

    def settle(self, before: Json | None, after: Json) -> Json:
        """The row with whatever follows from the edit filled in."""
        return after

    def faults(self, key: str, rows: Rows, before: Json | None) -> Iterator[tuple[str, str]]:
        """The column and reason for each way that a row of sound values is still nonsense."""
        yield from ()

    def newcomer_faults(self, key: str, rows: Rows) -> Iterator[tuple[str, str]]:
        word = self.model._meta.verbose_name
        if not SLUG.fullmatch(key):
            yield "slug", "Use up to 50 small letters, digits and hyphens, as in plasma-gun."
        elif self.model.objects.filter(slug=key).exists():
            yield "slug", f"Another {word} has this slug."
        if len(rows) > self.most_rows:
            yield "name", f"A game may have {self.most_rows} {word}s at most. Edit a retired one instead."

    def blame(self, error: RuleError, rows: Rows) -> tuple[str, str] | None:
        """The row and column of this table that the rules object to, if they say."""
        return None

    @property
    def grid_columns(self) -> tuple[str, ...]:
        """The columns that have a cell in the editor's grid. One cell may stand for several columns."""
        return self.columns

    def to_grid(self, row: Json) -> Json:
        """A whole row as its cells show it."""
        return row

    def from_grid(self, cells: Json, before: Json | None) -> Json:
        """The edit that a row's cells make."""
        return cells

    def grid_column(self, column: str) -> str:
        """The cell at which a column's faults are shown."""
        return column

    def stored(self, game: str) -> dict[str, Any]:
        return {self.key_of(row): row for row in self.query(game)}

    def values_of(self, stored: Any) -> Json:
        return {column: getattr(stored, column) for column in self.columns}

    def defaults(self) -> Json:
        return {column: self.field(column).get_default() for column in self.columns}

    def field(self, column: str) -> "models.Field[Any, Any]":
        return self.model._meta.get_field(column)

    def heading(self, column: str) -> str:
        return str(capfirst(self.field(column).verbose_name))

    def form_field(self, column: str) -> forms.Field:
        return cast(forms.Field, self.field(column).formfield())

    def show(self, column: str, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(dict(self.field(column).flatchoices).get(value, value)) or "none"

    def clean(self, column: str, value: Any) -> Any:
        """The value as it would be stored, or a `ValidationError`."""
        field = self.field(column)
        if isinstance(field, models.BooleanField):
            wanted, fits = "true or false", isinstance(value, bool)
        elif isinstance(field, models.IntegerField):
            wanted, fits = "a whole number", type(value) is int
        else:
            wanted, fits = "text", isinstance(value, str)
        if not fits:
            raise ValidationError("This cannot be empty." if value is None else f"This must be {wanted}.")
        if field.choices and value not in dict(field.flatchoices) and not (field.blank and value == ""):
            raise ValidationError(f"Choose one of: {', '.join(dict(field.flatchoices))}.")
        if column == "name":
            try:
                value = clean_name(value, "A name", field.max_length or 40)
            except Refusal as refusal:
                raise ValidationError(refusal.detail) from None
        return field.clean(value, None)
