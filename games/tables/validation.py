"""What a set of edits would do to a game's tables, or why it is nonsense. Nothing here saves."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.core.exceptions import ValidationError

from core.refusals import Refusal
from games.rules.basics import SIDES, Json
from games.rules.errors import RuleError
from games.rules.registry import rulebook
from games.rules.rulebook import Lineup
from games.tables.base import EditableTable, Edits
from games.tables.current import snapshot_of, tables_of


class Difference(NamedTuple):
    """One changed cell, in words."""

    column: str
    heading: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    table: EditableTable
    row: str
    # None for a row that is being added.
    before: Json | None
    after: Json

    @property
    def label(self) -> str:
        return self.table.name_of(self.row, self.after)

    @property
    def changed(self) -> Json:
        return {
            column: value for column, value in self.after.items() if not self.before or self.before[column] != value
        }

    @property
    def differences(self) -> list[Difference]:
        show = self.table.show
        return [
            Difference(
                column,
                self.table.heading(column),
                show(column, self.before[column]) if self.before else "",
                show(column, value),
            )
            for column, value in self.changed.items()
            if self.before or value
        ]


class Fault(NamedTuple):
    """`column` is empty when no one cell is to blame."""

    table: str
    row: str
    column: str
    message: str

    @property
    def cell(self) -> tuple[str, str, str]:
        return self.table, self.row, self.column


class BadEdits(Refusal):
    def __init__(self, game: str, faults: list[Fault]) -> None:
        fields: dict[str, list[str]] = {}
        for fault in faults:
            fields.setdefault(fault.column or "non_field_errors", []).append(fault.message)
        tables = tables_of(game)
        detail = " ".join(_sentence(tables.get(fault.table), fault) for fault in faults[:5])
        super().__init__("invalid", detail, fields=fields, faults=[fault._asdict() for fault in faults])
        self.faults = faults


def _sentence(table: EditableTable | None, fault: Fault) -> str:
    if table is None or fault.message.startswith(name := table.name_of(fault.row[:50], {})):
        return fault.message
    column = table.heading(fault.column) if fault.column in table.columns else fault.column[:40]
    place = ", ".join(part for part in (name, column) if part)
    return f"{place}: {fault.message}"


def changes_from(game: str, rows: Edits, edits: Edits) -> list[Change]:
    """The rows that `edits` would alter, in table order. Raises `BadEdits` with every fault."""
    tables = tables_of(game)
    faults = [
        Fault(key, "", "", f"There is no table called {key[:40]!r}. The tables are: {', '.join(tables)}.")
        for key in edits
        if key not in tables
    ]
    changes: list[Change] = []
    for table in tables.values():
        edits = table.expand(rows, table.follow(rows, edits))
        changes += _changes_to(table, rows, edits, faults)
    if changes:
        _ask_the_rules(game, rows, changes, faults)
    if faults:
        raise BadEdits(game, faults)
    return changes


def changed_rows(rows: Edits, changes: list[Change]) -> Edits:
    after = {key: dict(table) for key, table in rows.items()}
    for change in changes:
        after[change.table.key][change.row] = change.after
    return after


def edits_of(changes: list[Change]) -> Edits:
    edits: Edits = {}
    for change in changes:
        edits.setdefault(change.table.key, {})[change.row] = change.changed
    return edits


def _changes_to(table: EditableTable, rows: Edits, edits: Edits, faults: list[Fault]) -> list[Change]:
    """Adds to `faults`. A row with an unsound cell is still checked, so that one fault does not hide another."""
    changes = []
    for key, edit in edits.get(table.key, {}).items():
        # Rows that were saved or sent to a page some time ago may lack a column that the table has since gained.
        before = table.defaults() | rows[table.key][key] if key in rows[table.key] else None
        if before is None and not table.may_add(key, rows, edits):
            faults.append(Fault(table.key, key, "", f"There is no such row in {table.label}."))
            continue
        after, wrong = _clean(table, before, edit)
        faults += [Fault(table.key, key, column, message) for column, message in wrong]
        # A choice, such as a weapon's kind, says what the other cells mean. They cannot be judged without it.
        if any(column in table.columns and table.field(column).choices for column, _ in wrong):
            continue
        if (after := table.settle(before, after)) != before:
            changes.append(Change(table, key, before, after))
    result = rows[table.key] | {change.row: change.after for change in changes}
    unsound = {fault.cell for fault in faults}
    for change in changes:
        found = list(table.newcomer_faults(change.row, result)) if change.before is None and table.retirement else []
        found += table.faults(change.row, result, change.before)
        faults += [
            Fault(table.key, change.row, column, message)
            for column, message in found
            if (table.key, change.row, column) not in unsound
        ]
    return changes


def _clean(table: EditableTable, before: Json | None, edit: Json) -> tuple[Json, list[tuple[str, str]]]:
    """The edited row and its unsound cells, which keep their old or default values."""
    wrong = [(column, "There is no such column.") for column in edit if column not in table.columns]
    after = table.defaults() | (before or {})
    given = after | edit
    for column in table.columns:
        try:
            after[column] = table.clean(column, given[column])
        except ValidationError as error:
            wrong.append((column, error.messages[0]))
        else:
            if before and column in table.fixed and after[column] != before[column]:
                wrong.append((column, "This cannot change. Retire this one and add another."))
    return after, wrong


def _ask_the_rules(game: str, rows: Edits, changes: list[Change], faults: list[Fault]) -> None:
    """Adds to `faults`. The rules name one fault at a time, so they are asked again without each faulty cell."""
    while True:
        sound = _without_faults(changes, faults)
        fault = _starting_fault(game, changed_rows(rows, sound))
        edited = {(change.table.key, change.row, column) for change in sound for column in change.changed}
        # An objection to a cell that nobody edited may only be due to what has been left out.
        if fault is None or (faults and fault.cell not in edited):
            return
        faults.append(fault)


def _without_faults(changes: list[Change], faults: list[Fault]) -> list[Change]:
    """A faulty cell goes back to its old value. An added row has no old values, so it is left out."""
    sound = []
    for change in changes:
        faulty = {fault.column for fault in faults if (fault.table, fault.row) == (change.table.key, change.row)}
        if not faulty:
            sound.append(change)
        elif change.before:
            old = {column: value for column, value in change.before.items() if column in faulty}
            sound.append(replace(change, after=change.after | old))
    return sound


def _starting_fault(game: str, rows: Edits) -> Fault | None:
    """The rules have the last word: tables that they could not start a match with are never saved."""
    book = rulebook(game)
    options = {option.key: option.default for option in book.options}
    try:
        book.open(book.compose(options, book.boards[0].layout, snapshot_of(game, rows), dict.fromkeys(SIDES, Lineup())))
    except RuleError as error:
        places = [(key, *cell) for key, table in tables_of(game).items() if (cell := table.blame(error, rows[key]))]
        table, row, column = places[0] if places else ("", "", "")
        return Fault(table, row, column, str(error))
    return None
