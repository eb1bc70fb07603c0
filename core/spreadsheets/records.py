"""Lists of typed records as worksheets that come back exactly, and the check that tells when one was changed."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from core.spreadsheets.columns import label
from core.spreadsheets.faults import BadCell, quoted
from core.spreadsheets.grid import ERRORS, Broken, Cell, Grid, guarded, text_cell
from core.spreadsheets.values import as_text
from core.spreadsheets.writer import NOT_IN_XML, Value, Worksheet

Record = TypeVar("Record", bound=Struct)
YES = "yes"
# One stray cell far to the right must not make every row that long.
MOST_COLUMNS = 50
HALF_A_SECOND = timedelta(milliseconds=500)


def as_worksheet(title: str, kind: type[Record], records: Iterable[Record]) -> Worksheet:
    """Each row is numbered, so that the worksheet may be sorted. Times are in UTC, which has no doubtful hour."""
    rows = [[number, *map(_value, msgspec.structs.astuple(each))] for number, each in enumerate(records, 1)]
    return Worksheet(title, ["number", *map(_heading, msgspec.structs.fields(kind))], rows)


def as_records(rows: list[list[str]], kind: type[Record]) -> list[Record]:
    """`rows` come from `texts_of`. Raises `BadCell`."""
    fields = msgspec.structs.fields(kind)
    if rows[0] != ["number", *map(_heading, fields)]:
        raise BadCell("Its headings are not the ones that were exported.")
    records = []
    for number, *texts in sorted(rows[1:], key=lambda row: (len(row[0]), row[0])):
        given = {each.name: _typed(each, text) for each, text in zip(fields, texts, strict=False) if text}
        try:
            records.append(msgspec.convert(given, kind, strict=False))
        except msgspec.ValidationError:
            raise BadCell(f"In number {number}, {_first_fault(fields, given)}.") from None
    return records


def texts_of(grid: Grid) -> list[list[str]]:
    """The filled rows, with each cell as text that no spreadsheet program's saving changes."""
    return [
        [_text(row.get(place, "")) for place in range(min(max(row) + 1, MOST_COLUMNS))] for row in grid.rows.values()
    ]


def written_texts(worksheet: Worksheet) -> list[list[str]]:
    """What `texts_of` gives for this worksheet once it has been written and read."""
    return [[_text(_as_read(value)) for value in row] for row in (worksheet.headings, *worksheet.rows)]


def check_of(rows: list[list[str]]) -> str:
    """The same for the same rows in any order. It shows up a slip, and is no proof of who wrote them."""
    lines = sorted("\t".join(row).rstrip("\t") for row in rows)
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def _heading(field: msgspec.structs.FieldInfo) -> str:
    return f"{field.name} (UTC)" if _is_time(field) else field.name


def _is_time(field: msgspec.structs.FieldInfo) -> bool:
    return field.type in (datetime, datetime | None)


def _value(value: Any) -> Value:
    if isinstance(value, bool):
        return YES if value else None
    return value.astimezone(UTC) if isinstance(value, datetime) else value


def _typed(field: msgspec.structs.FieldInfo, text: str) -> Any:
    if field.type is bool:
        return text == YES or text
    return f"{text}Z" if _is_time(field) else text


def _first_fault(fields: Sequence[msgspec.structs.FieldInfo], given: dict[str, Any]) -> str:
    for each in fields:
        if each.name in given:
            try:
                msgspec.convert(given[each.name], each.type, strict=False)
            except msgspec.ValidationError:
                return f"{label(each.name).lower()} cannot be {quoted(given[each.name])}"
    return "a cell that is needed is empty"


def _as_read(value: Value) -> Cell:
    if isinstance(value, datetime):
        return value.replace(tzinfo=None, microsecond=0)
    if isinstance(value, str):
        return text_cell(guarded(NOT_IN_XML.sub(" ", value).strip()))
    return "" if value is None else value


def _text(cell: Cell) -> str:
    if isinstance(cell, datetime):
        # A time is stored as a fraction of a day, so it comes back a hair out.
        return str((cell + HALF_A_SECOND).replace(microsecond=0)) if cell.year < datetime.max.year else str(cell)
    if isinstance(cell, Broken):
        # A team may be called #N/A.
        return next((error for error in ERRORS if cell.reason.endswith(error)), cell.reason)
    return as_text(cell)
