"""The one way in: a file's bytes, whatever its name or stated type, to rows with named columns."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TypedDict

from core.refusals import Refusal
from core.spreadsheets.calamine_reader import read_xls_or_ods
from core.spreadsheets.columns import Column, Layout, UnknownColumns
from core.spreadsheets.csv_reader import read_csv
from core.spreadsheets.encodings import decode
from core.spreadsheets.faults import BadRows, Question, quoted
from core.spreadsheets.grid import Cell, Grid
from core.spreadsheets.headings import Header, Headings
from core.spreadsheets.limits import check_bytes, check_rows
from core.spreadsheets.sheet import Row, Sheet
from core.spreadsheets.values import as_text, whole_number, word_key
from core.spreadsheets.xlsx_reader import read_zipped_workbook

ZIPPED = (b"PK\x03\x04", b"PK\x05\x06")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
OTHER_FORMATS = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a packed archive",
    rb"\{\\rtf": "a text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*["}]': "JSON",
}
TOTALS = {"total", "totals", "sum", "grandtotal"}
UNIT = re.compile(r"[(\[].*[)\]]|[$#-]")
MOST_COLUMNS_SHOWN = 150
ROWS_SHOWN = 4
LONGEST_SHOWN = 80


class Reading(TypedDict, total=False):
    """A person's answers on how to read a file, which every import hands on to `read_sheet`."""

    worksheet: str
    encoding: str
    columns: str
    header_row: str


def read_sheet(
    data: bytes,
    wanted: Sequence[Column],
    subject: str,
    worksheet: str = "",
    encoding: str = "",
    columns: str = "",
    header_row: str = "",
) -> Sheet:
    """The table of `subject`, such as "results". Raises only `Refusal`, which may be a `Question`."""
    headings, notes = Headings(wanted), list[str]()
    grids = [grid for grid in _grids(data, encoding, headings, notes) if grid.rows]
    if not grids:
        raise Refusal("empty_file", "The file is empty.")
    grid, header = _choose([(grid, headings.find(grid)) for grid in grids], subject, worksheet)
    number = int(header_row) if header_row else header.number
    if number and number not in grid.rows:
        raise Refusal("bad_columns", f"Row {number} is empty, so it cannot hold the headings.")
    cells = grid.rows.get(number, {})
    filled = sorted({place for row in grid.rows.values() for place in row})
    header = headings.read(number, cells, headings.pointed(columns, cells, filled))
    layout = _layout(grid, grids, header, filled)
    if problem := header.problem(wanted):
        raise UnknownColumns(*problem, wanted, layout)
    if spills := grid.spills(number):
        advice = "There are more cells than headings. Put quotation marks around text with a comma in it."
        raise BadRows([(spill, advice) for spill in spills])
    if len(grids) > 1:
        notes.append(f"Only the worksheet {quoted(grid.title)} was read.")
    if unused := [quoted(cell) for place, cell in cells.items() if place not in layout.places.values()]:
        notes.append(f"Columns left out: {', '.join(unused[:12])}{' and more' if unused[12:] else ''}.")
    rows = _rows(grid, number, layout.places, notes)
    if not rows:
        raise Refusal("no_rows", f"There are no {subject} below the headings in row {number}.")
    found = {name: as_text(cells.get(place, "")) for name, place in layout.places.items()}
    return Sheet(found, rows, layout, notes)


def read_workbook(data: bytes, most_cells: int) -> list[Grid]:
    """Every visible worksheet as it stands, or none if the file is no workbook. `most_cells` applies to xlsx."""
    check_bytes(len(data))
    if data.startswith(ZIPPED):
        return read_zipped_workbook(data, most_cells)
    return read_xls_or_ods(data) if data.startswith(OLD_EXCEL) else []


def _layout(grid: Grid, grids: list[Grid], header: Header, filled: list[int]) -> Layout:
    places = {name: found[0] for name, found in header.places.items()}
    shown = sorted({*filled[:MOST_COLUMNS_SHOWN], *places.values()})
    above = [number for number in grid.rows if number <= header.number][-ROWS_SHOWN:]
    below = islice((number for number in grid.rows if number > header.number), ROWS_SHOWN)
    top = {
        number: [as_text(grid.rows[number].get(place, ""))[:LONGEST_SHOWN] for place in shown]
        for number in (*above, *below)
    }
    return Layout(grid.title, [each.title for each in grids], header.number, top, shown, places)


def _grids(data: bytes, encoding: str, headings: Headings, notes: list[str]) -> list[Grid]:
    check_bytes(len(data))
    if data.startswith(ZIPPED):
        return read_zipped_workbook(data)
    if data.startswith(OLD_EXCEL):
        notes.append("In an xls file, a cell that shows an error such as #REF! is read as empty.")
        return read_xls_or_ods(data)
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, data[:200]):
            raise Refusal("wrong_format", f"This is {kind}. Save the table as plain xlsx or CSV.")
    text, note = decode(data, encoding)
    if note:
        notes.append(note)

    def fit(grid: Grid) -> tuple[int, int, int]:
        header = headings.find(grid)
        width = len(grid.rows.get(header.number, {}))
        spills = len(grid.spills(header.number))
        # Unknown headings can only be judged by how many there are.
        return (header.fit, -spills, width) if header.fit else (0, width, -spills)

    return [read_csv(text, fit)]


def _choose(found: list[tuple[Grid, Header]], subject: str, worksheet: str) -> tuple[Grid, Header]:
    if worksheet and found[0][0].title:
        titles = ", ".join(quoted(grid.title) for grid, _ in found)
        found = [(grid, header) for grid, header in found if grid.title.casefold() == worksheet.casefold()]
        if not found:
            raise Refusal("no_such_worksheet", f"There is no worksheet {quoted(worksheet)}. There is: {titles}.")
    tables = [(grid, header) for grid, header in found if not header.missing and max(grid.rows) > header.number]
    tables = [(grid, header) for grid, header in tables if grid.title.casefold() == subject] or tables
    if len(tables) > 1:
        choices = {grid.title: grid.title for grid, _ in tables}
        raise Question("which_worksheet", f"Several worksheets hold {subject}. Which one?", "worksheet", choices)
    return max(tables or found, key=lambda table: (table[1].fit, len(table[0].rows)))


def _rows(grid: Grid, header: int, places: Mapping[str, int], notes: list[str]) -> list[Row]:
    def named(cells: Mapping[int, Cell]) -> dict[str, Cell]:
        return {name: cells[place] for name, place in places.items() if place in cells}

    below = [Row(number, own) for number, cells in grid.rows.items() if number > header and (own := named(cells))]
    # Tables pasted one under another each bring their headings along.
    headings = named(grid.rows.get(header, {}))
    rows = [row for row in below if row.cells != headings]
    if rows and _is_units(grid.rows[rows[0].number]):
        notes.append(f"Row {rows.pop(0).number} was left out, as it holds units.")
    if rows and _is_totals(grid.rows[rows[-1].number]):
        notes.append(f"Row {rows.pop().number} was left out, as it holds totals.")
    check_rows(len(rows))
    return rows


def _is_units(cells: Mapping[int, Cell]) -> bool:
    return len(cells) > 1 and all(isinstance(cell, str) and UNIT.fullmatch(cell) for cell in cells.values())


def _is_totals(cells: Mapping[int, Cell]) -> bool:
    words = [word_key(as_text(cell)) for cell in cells.values() if whole_number(cell) is None]
    return len(cells) > 1 and len(words) == 1 and words[0] in TOTALS
