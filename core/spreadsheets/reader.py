"""The one way in: a file's bytes, whatever its name or stated type, to rows with named columns."""

import re
from collections.abc import Mapping, Sequence

from core.refusals import Refusal
from core.spreadsheets.csv_reader import read_csv
from core.spreadsheets.encodings import decode
from core.spreadsheets.faults import BadRows, Question, quoted
from core.spreadsheets.grid import Cell, Grid
from core.spreadsheets.headings import Header, Headings
from core.spreadsheets.limits import check_bytes, check_rows
from core.spreadsheets.sheet import Column, Row, Sheet
from core.spreadsheets.values import as_text, whole_number, word_key
from core.spreadsheets.xlsx_reader import read_xlsx

OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old Excel file (xls), or a workbook with a password",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a packed archive",
    rb"\{\\rtf": "a text document",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*["}]': "JSON",
}
TOTALS = {"total", "totals", "sum", "grandtotal"}
UNIT = re.compile(r"[(\[].*[)\]]|[$#-]")


def read_sheet(data: bytes, columns: Sequence[Column], subject: str, worksheet: str = "", encoding: str = "") -> Sheet:
    """The table of `subject`, such as "results". Raises only `Refusal`, which may be a `Question`."""
    headings, notes = Headings(columns), list[str]()
    grids = [grid for grid in _grids(data, encoding, headings, notes) if grid.rows]
    if not grids:
        raise Refusal("empty_file", "The file is empty.")
    grid, header = _choose([(grid, headings.find(grid)) for grid in grids], subject, worksheet)
    header.check(columns)
    if spills := grid.spills(header.number):
        advice = "There are more cells than headings. Put quotation marks around text with a comma in it."
        raise BadRows([(number, advice) for number in spills])
    if len(grids) > 1:
        notes.append(f"Only the worksheet {quoted(grid.title)} was read.")
    places = {name: place for name, [place] in header.places.items()}
    if unused := [quoted(cell) for place, cell in grid.rows[header.number].items() if place not in places.values()]:
        notes.append(f"Columns left out: {', '.join(unused[:12])}{' and more' if unused[12:] else ''}.")
    rows = _rows(grid, header.number, places, notes)
    if not rows:
        raise Refusal("no_rows", f"There are no {subject} below the headings in row {header.number}.")
    return Sheet(set(places), rows, notes)


def _grids(data: bytes, encoding: str, headings: Headings, notes: list[str]) -> list[Grid]:
    check_bytes(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_xlsx(data)
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, data[:200]):
            raise Refusal("wrong_format", f"This is {kind}. Save the table as plain xlsx or CSV.")
    text, note = decode(data, encoding)
    if note:
        notes.append(note)

    def fit(grid: Grid) -> tuple[int, int]:
        header = headings.find(grid)
        return header.fit, -len(grid.spills(header.number))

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
    return max(tables or found, key=lambda table: table[1].fit)


def _rows(grid: Grid, header: int, places: Mapping[str, int], notes: list[str]) -> list[Row]:
    def named(cells: Mapping[int, Cell]) -> dict[str, Cell]:
        return {name: cells[place] for name, place in places.items() if place in cells}

    below = [Row(number, own) for number, cells in grid.rows.items() if number > header and (own := named(cells))]
    # Tables pasted one under another each bring their headings along.
    headings = named(grid.rows[header])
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
