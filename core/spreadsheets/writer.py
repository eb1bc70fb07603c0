"""The one way out. Text stays text in both formats: nothing written here is ever a formula."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from core.spreadsheets.grid import guarded
from core.spreadsheets.xlsx_writer import Table, Value, write_xlsx

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Worksheet:
    # Our own word, never a user's: it names the worksheet.
    title: str
    headings: Sequence[str]
    # A `datetime` is written as its own zone's clock shows it, since a spreadsheet has no zones.
    rows: Sequence[Sequence[Value]]


def write(worksheets: Sequence[Worksheet], extension: str) -> bytes:
    """CSV has no tabs, so there the worksheets stand one under another, with an empty row between."""
    if extension == "xlsx":
        return write_xlsx({worksheet.title: _plain_table(worksheet) for worksheet in worksheets})
    return _csv(worksheets)


def _csv(worksheets: Sequence[Worksheet]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    for number, worksheet in enumerate(worksheets):
        if number:
            writer.writerow([])
        for row in (worksheet.headings, *worksheet.rows):
            writer.writerow(guarded(_plain(value)) if isinstance(value, str) else _shown(value) for value in row)
    # Without the byte order mark, Excel would read the file in the local code page.
    return out.getvalue().encode("utf-8-sig")


def _plain_table(worksheet: Worksheet) -> Table:
    rows = (worksheet.headings, *worksheet.rows)
    return [[_plain(value) if isinstance(value, str) else value for value in row] for row in rows]


def _plain(text: str) -> str:
    return NOT_IN_XML.sub(" ", text).strip()


def _shown(value: Value) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return "" if value is None else str(value)
