"""What a file of either format is read into, before any column has a meaning."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Broken:
    """A cell with no usable value. It is a fault only in a column that somebody reads."""

    reason: str

    def __str__(self) -> str:
        return self.reason


Cell = str | int | float | bool | datetime | Broken


@dataclass
class Grid:
    """The filled cells, by row number from 1 and then by column from 0."""

    title: str = ""
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)
    # In a text file, how many cells each row has, empty ones included.
    widths: dict[int, int] = field(default_factory=dict)

    def spills(self, header: int) -> list[int]:
        """The rows that reach past the header, as one does when a name or a price has an unquoted comma."""
        if header not in self.widths:
            return []
        return [number for number, row in self.rows.items() if number > header and max(row) >= self.widths[header]]


ERRORS = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"}
INVISIBLE = dict.fromkeys(map(ord, "\x00\x1a\u00ad\u200b\u2060\ufeff"))

# A semicolon starts a new cell when Excel opens a CSV file in much of Europe.
FORMULA_START = r"(?='*[=+\-@＝＋－＠])"
NEEDS_GUARD = re.compile(rf"(?:^|(?<=[;\t\r\n])){FORMULA_START}")
GUARD = re.compile(rf"(?:^|(?<=;))'{FORMULA_START}")


def text_cell(text: str) -> Cell:
    """Text as it was meant: single spaces, composed accents, and no apostrophe guarding against a formula."""
    text = " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())
    return Broken(f"shows the spreadsheet error {text}") if text in ERRORS else GUARD.sub("", text)


def guarded(text: str) -> str:
    """With an apostrophe wherever a spreadsheet could see a formula begin. `text_cell` takes it off again."""
    return NEEDS_GUARD.sub("'", text)
