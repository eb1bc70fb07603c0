"""The rows that a rehearsal added, changed and removed, and writing just those to the real database.

The rehearsal's new rows get new ids on the way, since the site has gone on using ids in the meantime.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import DateTimeField, Model

from leagues.models import Entry, Fixture, ImportedSheet, League, LogEntry, PointsAdjustment, Report, Round, Season
from teams.models import Circuit, Equipment, LedgerEntry, Result, Team
from teams.queries.replay import ledger_mark

# What an import may write. Parents come before their children.
MODELS: tuple[type[Model], ...] = (
    League,
    Circuit,
    Season,
    Team,
    Equipment,
    Result,
    LedgerEntry,
    Entry,
    Entry.former_teams.through,
    PointsAdjustment,
    Round,
    Fixture,
    Report,
    LogEntry,
    ImportedSheet,
    ImportedSheet.results.through,
)
# An import only adds to these, so their old rows need no comparing.
ONLY_ADDED_TO = (Result, LedgerEntry, LogEntry, ImportedSheet, ImportedSheet.results.through)
LEDGER_MARKS = ("ledger_mark", "joined_mark", "left_mark")
# In one statement. Every build of SQLite takes this many.
MOST_VALUES = 999

Row = tuple[Any, ...]
# For each model, the real id of each of the rehearsal's new rows.
NewIds = Mapping[type[Model], Mapping[int, int]]


@dataclass
class Difference:
    """What became of one model's rows."""

    model: type[Model]
    added: list[Row]
    removed: list[int]
    # By the columns that changed. Each row holds their new values, and then its id.
    edited: dict[tuple[str, ...], list[Row]] = field(default_factory=lambda: defaultdict(list))


class Differences:
    """Make one at the start of a rehearsal, `gather` at its end, and `write` under the league's lock."""

    def __init__(self) -> None:
        self.mark = ledger_mark()
        self.floors: dict[type[Model], int] = {model: _last_id(model) for model in ONLY_ADDED_TO}
        self.before = {model: self._read(model) for model in MODELS}
        self.found: list[Difference] = []

    def gather(self) -> None:
        self.found = [_compare(model, self.before.pop(model), self._read(model)) for model in MODELS]

    def write(self) -> None:
        ids = {each.model: _real_ids(each) for each in self.found}
        ids[LedgerEntry][self.mark] = ledger_mark()
        with connection.cursor() as cursor:
            for each in reversed(self.found):
                if each.removed:
                    cursor.executemany(f"DELETE FROM {_table(each.model)} WHERE id = %s", [[pk] for pk in each.removed])
            for each in self.found:
                table, columns = _table(each.model), _columns(each.model)
                if each.added:
                    insert_many(each.model, columns, _renumbered(each.model, columns, each.added, ids))
                for changed, rows in each.edited.items():
                    settings = ", ".join(f"{_quoted(column)} = %s" for column in changed)
                    statement = f"UPDATE {table} SET {settings} WHERE id = %s"
                    cells = _renumbered(each.model, changed, rows, ids)
                    cursor.executemany(statement, _in_runs(cells, len(changed) + 1))

    def _read(self, model: type[Model]) -> dict[int, Row]:
        """As the database holds them, so that they go back in with no converting."""
        cells = [
            f"CAST({_quoted(each.attname)} AS TEXT)" if isinstance(each, DateTimeField) else _quoted(each.attname)
            for each in model._meta.concrete_fields
        ]
        with connection.cursor() as cursor:
            floor = self.floors.get(model, 0)
            cursor.execute(f"SELECT {', '.join(cells)} FROM {_table(model)} WHERE id > %s ORDER BY id", [floor])
            return {row[0]: row for row in cursor.fetchall()}


def insert_many(model: type[Model], columns: Sequence[str], cells: list[Any]) -> None:
    """`cells` are the rows end to end. SQLite takes many rows in a statement much sooner than one in each."""
    head = f"INSERT INTO {_table(model)} ({', '.join(map(_quoted, columns))}) VALUES "
    slots, width = f"({', '.join('%s' for _ in columns)})", len(columns)
    with connection.cursor() as cursor:
        for batch in _in_runs(cells, MOST_VALUES // width * width):
            cursor.execute(head + ", ".join([slots] * (len(batch) // width)), batch)


def _in_runs(cells: list[Any], length: int) -> list[list[Any]]:
    return [cells[start : start + length] for start in range(0, len(cells), length)]


def _compare(model: type[Model], before: dict[int, Row], after: dict[int, Row]) -> Difference:
    columns = _columns(model)
    difference = Difference(model, [row for pk, row in after.items() if pk not in before], [*(before.keys() - after)])
    for pk, old in before.items():
        new = after.get(pk, old)
        if new != old:
            changed = {column: now for column, was, now in zip(columns, old, new, strict=True) if was != now}
            difference.edited[tuple(changed)].append((*changed.values(), pk))
    return difference


def _real_ids(difference: Difference) -> dict[int, int]:
    """Unused ids, in the order of the rows."""
    count, table = len(difference.added), difference.model._meta.db_table
    if not count:
        return {}
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT COALESCE(MAX(seq), 0) + 1 FROM sqlite_sequence WHERE name = %s", [table])
            [first] = cursor.fetchone()
            free: Sequence[int] = range(first, first + count)
        else:
            statement = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"
            cursor.execute(statement, [table, count])
            free = sorted(pk for (pk,) in cursor.fetchall())
    return dict(zip((row[0] for row in difference.added), free, strict=True))


def _renumbered(model: type[Model], columns: Sequence[str], rows: list[Row], ids: NewIds) -> list[Any]:
    """The rows' cells end to end. A new tuple for each row would set off a long garbage collection under the lock."""
    targets: dict[str, Any] = {each.attname: each.related_model for each in model._meta.concrete_fields}
    targets |= {"id": model} | dict.fromkeys(LEDGER_MARKS, LedgerEntry)
    cells, width = list(chain.from_iterable(rows)), len(rows[0])
    for place, column in enumerate(columns):
        old = cells[place::width]
        if real := ids.get(targets[column]):
            cells[place::width] = map(real.get, old, old)
        elif model is Round and column == "proposal":
            cells[place::width] = [_proposal(text, ids[Entry]) for text in old]
    return cells


def _proposal(text: str, entries: Mapping[int, int]) -> str:
    return json.dumps([[entries.get(entry, entry) for entry in pair] for pair in json.loads(text)])


def _last_id(model: type[Model]) -> int:
    return model._default_manager.order_by("-pk").values_list("pk", flat=True).first() or 0


def _columns(model: type[Model]) -> list[str]:
    return [each.attname for each in model._meta.concrete_fields]


def _table(model: type[Model]) -> str:
    return _quoted(model._meta.db_table)


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
