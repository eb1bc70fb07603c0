"""The one way out. Text stays text in both formats: nothing written here is ever a formula."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import xlsxwriter

from core.spreadsheets.grid import GUARD, NEEDS_GUARD, guarded

Value = str | int | float | datetime | None
CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel has no dates before 1900, and miscounts that year's first two months.
FIRST_DAY = datetime(1900, 3, 1)
NARROWEST, WIDEST = 10, 60


@dataclass(frozen=True)
class Worksheet:
    # Our own word, never a user's: it names the worksheet.
    title: str
    headings: Sequence[str]
    # A `datetime` is written as its own zone's clock shows it, since a spreadsheet has no zones.
    rows: Sequence[Sequence[Value]]


def write(worksheets: Sequence[Worksheet], extension: str) -> bytes:
    """CSV has no tabs, so there the worksheets stand one under another, with an empty row between."""
    return _xlsx(worksheets) if extension == "xlsx" else _csv(worksheets)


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


def _xlsx(worksheets: Sequence[Worksheet]) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as workbook:
        bold = workbook.add_format({"bold": True})
        # It keeps a cell text when somebody edits it.
        quoted = workbook.add_format({"quote_prefix": True})
        for worksheet in worksheets:
            tab = workbook.add_worksheet(worksheet.title)
            tab.freeze_panes(1, 0)
            for column, (heading, *values) in enumerate(zip(worksheet.headings, *worksheet.rows, strict=True)):
                longest = max(len(_shown(value)) for value in (heading, *values))
                tab.set_column(column, column, max(NARROWEST, min(longest + 3, WIDEST)))
                tab.write_string(0, column, _plain(heading), bold)
                for row, value in enumerate(values, start=1):
                    _write_cell(tab, row, column, value, quoted)
    return out.getvalue()


def _write_cell(tab: Any, row: int, column: int, value: Value, quoted: Any) -> None:
    if isinstance(value, datetime):
        moment = value.replace(tzinfo=None, microsecond=0)
        if moment >= FIRST_DAY:
            tab.write_datetime(row, column, moment)
        else:
            tab.write_string(row, column, str(moment))
    elif not isinstance(value, str):
        tab.write(row, column, value)
    elif NEEDS_GUARD.search(text := _plain(value)):
        # The cell's type is guard enough, but an apostrophe of the text's own must not be taken for one.
        tab.write_string(row, column, GUARD.sub("''", text), quoted)
    elif text:
        tab.write_string(row, column, text)


def _plain(text: str) -> str:
    return NOT_IN_XML.sub(" ", text).strip()


def _shown(value: Value) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return "" if value is None else str(value)
