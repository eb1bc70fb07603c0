"""The one way out. Text stays text in both formats: nothing written here is ever a formula."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from core.spreadsheets.grid import GUARD, guarded

# A `datetime` is written as its own zone's clock shows it, since a spreadsheet has no zones.
Value = str | int | float | datetime | None
CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
WIDEST_COLUMN = 60


@dataclass(frozen=True)
class Worksheet:
    # Our own word, never a user's: it names the worksheet.
    title: str
    headings: Sequence[str]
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
    workbook = Workbook(write_only=True)
    for worksheet in worksheets:
        tab = workbook.create_sheet(worksheet.title)
        tab.freeze_panes = "A2"
        for number, column in enumerate(zip(worksheet.headings, *worksheet.rows, strict=True), start=1):
            width = min(max(len(_shown(value)) for value in column) + 3, WIDEST_COLUMN)
            tab.column_dimensions[get_column_letter(number)].width = max(width, 10)
        headings = [_cell(tab, heading) for heading in worksheet.headings]
        for heading in headings:
            heading.font = Font(name="Calibri", size=11, bold=True)
        tab.append(headings)
        for row in worksheet.rows:
            tab.append([None if value in (None, "") else _cell(tab, value) for value in row])
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _cell(worksheet: WriteOnlyWorksheet, value: Value) -> Cell:
    if isinstance(value, str):
        # The cell's type is guard enough, but an apostrophe of the text's own must not be taken for one.
        cell = WriteOnlyCell(worksheet, GUARD.sub("''", _plain(value)))
        cell.data_type = "s"
        if guarded(value) != value:
            # Keeps it text when somebody edits the cell.
            cell.quotePrefix = True
    elif isinstance(value, datetime):
        cell = WriteOnlyCell(worksheet, value.replace(tzinfo=None, microsecond=0))
        cell.number_format = "yyyy-mm-dd hh:mm"
    else:
        cell = WriteOnlyCell(worksheet, value)
    return cell


def _plain(text: str) -> str:
    return ILLEGAL_CHARACTERS_RE.sub(" ", text).replace("\ufffe", "").replace("\uffff", "").strip()


def _shown(value: Value) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return "" if value is None else str(value)
