"""Delimited text into a grid."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from core.refusals import Refusal
from core.spreadsheets.grid import Grid, text_cell
from core.spreadsheets.limits import LONGEST_CELL, MOST_CELLS, check_cells

DELIMITERS = ",;\t|"
SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
# Text copied from a chat or a Markdown file keeps its fence.
FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
LINES_TO_TRY = 200


def read_csv(text: str, fit: Callable[[Grid], tuple[int, ...]]) -> Grid:
    """Split by the delimiter whose first rows `fit` best. Counting commas would be fooled by titles and prices."""
    if len(CONTROL.findall(text[:2000])) > 10:
        raise Refusal("wrong_format", "This is not a spreadsheet. Save the table as xlsx or CSV.")
    delimiters = DELIMITERS
    # Excel hides this line, so it takes no row number.
    if (declared := SEP_LINE.match(text)) and declared[1] not in '"\r ':
        text, delimiters = text[declared.end() :], declared[1] + DELIMITERS
    text = FENCE.sub("", text.replace("\x00", ""))
    start = "".join(islice(io.StringIO(text[:LONGEST_CELL], newline=""), LINES_TO_TRY))
    return _split(text, max(delimiters, key=lambda delimiter: fit(_split(start, delimiter, whole=False))))


def _split(text: str, delimiter: str, whole: bool = True) -> Grid:
    grid, filled, number = Grid(), 0, 0
    # A quote left open swallows every later row without complaint, so look for this line at the end.
    lines = [*islice(io.StringIO(text, newline=""), MOST_CELLS + 1), "\x00"]
    check_cells(len(lines) - 1)
    try:
        for number, values in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), start=1):
            if values == ["\x00"]:
                return grid
            filled += len(values) - values.count("")
            check_cells(filled)
            if row := {column: cell for column, value in enumerate(values) if value and (cell := text_cell(value))}:
                grid.rows[number], grid.widths[number] = row, len(values)
    except csv.Error:
        number += 1
    if whole:
        raise Refusal("unreadable", f"Row {number} has a quotation mark that is never closed, or a cell far too long.")
    return grid
