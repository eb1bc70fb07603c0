"""A workbook into one grid for each visible worksheet."""

import io
import re
from datetime import date, datetime, time, timedelta
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from core.refusals import Refusal, TooLarge
from core.spreadsheets.calamine_reader import read_xls_or_ods
from core.spreadsheets.grid import Broken, Cell, Grid, text_cell
from core.spreadsheets.limits import MEGABYTE, MOST_CELLS, MOST_UNPACKED_BYTES, check_cells, check_worksheets

# Parsing time goes by tags, and a cell of text takes up to six.
TAGS_PER_CELL = 7
HOLDS_CELLS = re.compile(r"worksheets/|sharedStrings|calcChain", re.IGNORECASE)
REFERENCE = re.compile(r"[A-Za-z]\$?\d|\(")
ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")
# Strict Open XML has the same tags under other names, which openpyxl does not know.
STRICT = b"http://purl.oclc.org/ooxml/"
STRICT_NAMES = {
    STRICT + b"spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    STRICT + b"officeDocument/relationships": b"http://schemas.openxmlformats.org/officeDocument/2006/relationships",
}


def read_zipped_workbook(data: bytes, most_cells: int = MOST_CELLS) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            names = set(archive.namelist())
            if "content.xml" not in names:
                _check_archive(archive, most_cells)
                strict = "xl/workbook.xml" in names and STRICT in archive.read("xl/workbook.xml")
                return _read_worksheets(_from_strict(archive) if strict else data, most_cells)
    except Refusal:
        raise
    except Exception as error:  # For a damaged file, zipfile and openpyxl raise nearly every kind there is.
        raise Refusal("unreadable", "The workbook is damaged. Open it and save it again, as xlsx or CSV.") from error
    return read_xls_or_ods(data)


def _from_strict(archive: ZipFile) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w") as usual:
        for name in set(archive.namelist()):
            content = archive.read(name)
            for strict_name, usual_name in STRICT_NAMES.items():
                content = content.replace(strict_name, usual_name)
            usual.writestr(name, content)
    return out.getvalue()


def _check_archive(archive: ZipFile, most_cells: int) -> None:
    names, parts = set(archive.namelist()), archive.infolist()
    if "xl/workbook.bin" in names or "[Content_Types].xml" not in names or "word/document.xml" in names:
        raise Refusal("wrong_format", "This is not an xlsx workbook. Save the table as xlsx or CSV.")
    if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
        raise TooLarge(
            f"A workbook may unpack to {MOST_UNPACKED_BYTES // MEGABYTE} MB at most. Save only the table you need."
        )
    cells = 0.0
    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("No spreadsheet program packs a workbook this way.")
        with archive.open(part) as source:
            # In pieces, so that a part which understates its size is never unpacked whole.
            tags = sum(piece.count(b"<") for piece in iter(lambda: source.read(MEGABYTE), b""))
        # A style or a defined name is as slow to parse as a whole cell.
        cells += tags / TAGS_PER_CELL if HOLDS_CELLS.search(part.filename) else tags
    check_cells(int(cells), most_cells)


def _read_worksheets(data: bytes, most_cells: int) -> list[Grid]:
    # Only the steps of `load_workbook` that lead to cells: charts, links and properties can be slow or broken.
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with reader.archive:
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        titles = {
            link.target: sheet.name
            for sheet, link in reader.parser.find_sheets()
            if sheet.state == "visible" and link.Type.endswith("/worksheet")
        }
        check_worksheets(len(titles))
        grids, room = [], most_cells
        for path, title in titles.items():
            grids.append(_read_worksheet(reader, path, title, room, most_cells))
            room -= sum(map(len, grids[-1].rows.values()))
        return grids


def _read_worksheet(reader: Any, path: str, title: str, room: int, most_cells: int) -> Grid:
    grid = Grid(str(text_cell(title)))
    with reader.archive.open(path) as source:
        parser = _Parser(
            source, reader.shared_strings, data_only=True, epoch=reader.wb.epoch, date_formats=reader.wb._date_formats
        )
        for number, cells in parser.parse():
            if row := {cell["column"] - 1: value for cell in cells if (value := parser.tidy(cell["value"])) != ""}:
                grid.rows[number] = row
                room -= len(row)
                check_cells(most_cells - room, most_cells)
    return grid


class _Parser(WorkSheetParser):
    """Yields only the cells that exist, where `iter_rows` pads out to whatever size the file claims."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.tidied: dict[str, Cell] = {}

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        if formula is not None and cell["value"] is None and cell["data_type"] != "str":
            # Scripts save a name such as =1+1 as a formula with no value. One that needs working out is unusable.
            plain = formula.text and not REFERENCE.search(formula.text)
            cell["value"] = f"={formula.text}" if plain else Broken("is a formula that was saved without its value")
        return cell

    def tidy(self, value: Any) -> Cell:
        match value:
            case None:
                return ""
            case str():
                # One long shared string can stand in every cell.
                if value not in self.tidied:
                    self.tidied[value] = text_cell(ESCAPED_CONTROL.sub(" ", value))
                return self.tidied[value]
            case datetime():
                return value
            case date():
                return datetime.combine(value, time())
            case time() | timedelta():
                return str(value)
        return value
