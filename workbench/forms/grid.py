"""All of a game's tables as one form, with an input in every cell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from core.refusals import Conflict
from games.tables.base import EditableTable, Edits
from games.tables.current import current_rows, tables_of
from games.tables.editing import LONGEST_REASON
from games.tables.slugs import slug_for
from games.tables.validation import BadEdits, Fault, changes_from
from workbench.models import Draft
from workbench.queries.drafts import edits_on

# No row has this key, since it is not a slug.
NEW = "_new"


@dataclass(frozen=True)
class GridCell:
    field: forms.BoundField | None
    column: str
    # The published value in words. Shown in place of an input, or beneath one that differs from it.
    published: str
    edited: bool


@dataclass(frozen=True)
class GridRow:
    name: str
    cells: list[GridCell]
    group: str

    @property
    def errors(self) -> list[forms.BoundField]:
        return [cell.field for cell in self.cells if cell.field is not None and cell.field.errors]


class GridForm(forms.Form):
    """It carries the rows it was drawn from, so that only the cells its user changed become edits."""

    use_required_attribute = False

    name = forms.CharField(
        label="A note for the history",
        required=False,
        max_length=LONGEST_REASON,
        widget=forms.TextInput({"placeholder": "Why? (optional)"}),
    )
    drawn_from = forms.CharField(widget=forms.HiddenInput)
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        game: str,
        data: QueryDict | None,
        draft: Draft | None = None,
        rows: Edits | None = None,
        tables: dict[str, EditableTable] | None = None,
        **initial: Any,
    ) -> None:
        """`rows` and `tables` are what to draw, if they are not the site's."""
        self.game, self.tables = game, tables or tables_of(game)
        self.rows: Edits = (rows or current_rows(game)) if data is None else _unsign(game, data.get("drawn_from", ""))
        self.drafted = edits_on(draft, self.rows) if draft else {}
        signed = signing.dumps(self.rows, salt=f"grid {game}", compress=True)
        super().__init__(data, initial=initial | {"drawn_from": signed})
        for table in self.tables.values():
            for key in self._keys(table):
                self._add_row(table, key)
            for question, field in table.questions(self.rows).items():
                field.help_text = ""
                field.label = field.widget.attrs["aria-label"] = f"{_row_name(table, NEW, {})}: {field.label}"
                self.fields[_name(table, NEW, question)] = field

    def _keys(self, table: EditableTable) -> list[str]:
        keys = list(self.rows[table.key] | self.drafted.get(table.key, {}))
        return keys if table.retirement is None else [*keys, NEW]

    def _shown_values(self, table: EditableTable, key: str) -> dict[str, Any]:
        values = self.rows[table.key].get(key, {}) | self.drafted.get(table.key, {}).get(key, {})
        return values and table.to_grid(values)

    def _add_row(self, table: EditableTable, key: str) -> None:
        published = self.rows[table.key].get(key)
        values = self._shown_values(table, key)
        for column in table.grid_columns:
            if not (published and column in table.fixed):
                field = self.fields[_name(table, key, column)] = table.form_field(column)
                field.label = f"{_row_name(table, key, values)}: {table.heading(column)}"
                field.widget.attrs["aria-label"] = field.label
                field.help_text, field.required = "", False
                # The service words these refusals, as it does for the admin and the API.
                field.validators = []
                if isinstance(field, forms.ChoiceField):
                    choices = list(table.field(column).flatchoices)
                    field.choices = [("", "None"), *choices] if table.field(column).blank else choices
                    field.initial = "" if table.field(column).blank else choices[0][0]
                field.initial = values.get(column, field.initial)

    def edits(self) -> Edits:
        edits: Edits = {}
        for table in self.tables.values():
            rows = edits[table.key] = {}
            for key in self._keys(table):
                # A cell that could not be read goes as None, so that the others are still checked.
                cells: dict[str, Any] = {
                    column: self.cleaned_data.get(name)
                    for column in (*table.columns, *table.questions(self.rows))
                    if (name := _name(table, key, column)) in self.fields
                }
                # An added row with no name is no row, and nor are those that came with it.
                wanted = cells.get("name") if table.retirement else table.may_add(key, self.rows, edits)
                if key in self.rows[table.key] or wanted:
                    edit = table.from_grid(cells, self.rows[table.key].get(key))
                    rows[slug_for(table, cells["name"], self._keys(table)) if key == NEW else key] = edit
        return edits

    def clean(self) -> None:
        for table in self.tables.values():
            name = _name(table, NEW, "name")
            begun = any(
                _name(table, NEW, column) in self.changed_data for column in table.columns if column not in table.fixed
            )
            if begun and self.cleaned_data.get(name) == "":
                self.add_error(name, "Give it a name, or leave the whole row as it was.")
        if self.errors:
            # The service will not be asked, and its faults should be marked along with these.
            try:
                changes_from(self.game, self.rows, self.edits())
            except BadEdits as refusal:
                self.show_faults(refusal.faults)

    def show_faults(self, faults: list[Fault]) -> None:
        unread = set(self.errors)
        for fault in faults:
            table = self.tables.get(fault.table)
            key = fault.row if table is None or fault.row in self._keys(table) else NEW
            name = _name(table, key, table.grid_column(fault.column)) if table else ""
            if name not in unread:
                self.add_error(name if name in self.fields else None, fault.message)

    def grids(self) -> Iterator[tuple[EditableTable, list[str], list[GridRow]]]:
        for table in self.tables.values():
            headings = [table.heading(column) for column in _shown(table)]
            rows = [self._grid_row(table, key) for key in self._keys(table)]
            for question in table.questions(self.rows):
                rows.append(replace(rows[-1], cells=[GridCell(self[_name(table, NEW, question)], question, "", False)]))
            yield table, headings, rows

    @property
    def _typed(self) -> list[str]:
        return self.changed_data if self.is_bound else []

    def _grid_row(self, table: EditableTable, key: str) -> GridRow:
        published, drafted = self.rows[table.key].get(key), self.drafted.get(table.key, {}).get(key, {})
        cells, shown, was = [], self._shown_values(table, key), table.to_grid(published) if published else {}
        for column in _shown(table):
            field = self[name] if (name := _name(table, key, column)) in self.fields else None
            edited = bool(published) and (shown[column] != was[column] or name in self._typed)
            cells.append(GridCell(field, column, table.show(column, was[column]) if published else "", edited))
        known = {name: self.drafted.get(name, {}) | rows for name, rows in self.rows.items()}
        group = f"Add a {table.model._meta.verbose_name}" if key == NEW else table.group_of(key, known)
        return GridRow(_row_name(table, key, published or drafted), cells, group)


def _shown(table: EditableTable) -> list[str]:
    """What can be edited comes first, since a phone shows few columns."""
    return sorted(table.grid_columns, key=lambda column: column in table.fixed)


def _name(table: EditableTable, key: str, column: str) -> str:
    return f"{table.key}.{key}.{column}"


def _row_name(table: EditableTable, key: str, values: dict[str, Any]) -> str:
    return f"New {table.model._meta.verbose_name}" if key == NEW else table.name_of(key, values)


def _unsign(game: str, signed: str) -> Edits:
    try:
        return signing.loads(signed, salt=f"grid {game}")
    except signing.BadSignature:
        raise Conflict("stale_form", "This page is out of date. Open it again, and repeat your edit.") from None
