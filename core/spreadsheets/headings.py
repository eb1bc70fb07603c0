"""Finding the row of headings, wherever it is and however it is spelled."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from core.refusals import Refusal
from core.spreadsheets.columns import Column, letter
from core.spreadsheets.faults import quoted
from core.spreadsheets.grid import Cell, Grid
from core.spreadsheets.values import as_text, whole_number, word_key

ROWS_TO_SEARCH = 50
LONGEST_HEADING = 80
# As in "Price ($)", "Date [dd/mm/yyyy]" and "Date UTC+1".
REMARK = re.compile(r"[(\[【][^()\[\]【】]*[)\]】]$|\b(?:UTC|GMT)(?: ?[+-][\d:]+)?$|(?<= )[A-Z][a-z]+/[A-Z][\w/-]+$")


@dataclass
class Header:
    number: int = 0
    # Where each column is. Two places mean that its best heading stands twice.
    places: dict[str, list[int]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    fit: int = 0

    def problem(self, columns: Sequence[Column]) -> tuple[str, str] | None:
        """A refusal's code and sentence, if the table cannot be read by these headings."""
        needed = ", ".join(column.name for column in columns if column.required)
        if not self.places:
            return "no_header", f"No row of headings was found. The table needs a row naming: {needed}."
        if self.missing:
            where = f"Row {self.number}" if self.number else "The table"
            absent = " or ".join(map(quoted, self.missing))
            return "missing_column", f"{where} has no column {absent}. The table needs: {needed}."
        for name, places in self.places.items():
            if len(places) > 1:
                return "double_column", f"Row {self.number} has two columns for {quoted(name)}. Remove one."
        return None


class Headings:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.spellings = {column.name: _spellings(column) for column in columns}

    def find(self, grid: Grid) -> Header:
        """The early row that names the most columns, or else the one that looks most like headings."""
        early = dict(islice(grid.rows.items(), ROWS_TO_SEARCH))
        headers, widest = [], 0
        for number, cells in early.items():
            header = self.read(number, cells)
            # One known word under a row just as wide is a value, such as the "gun" in "Rifle, gun, 90".
            lone_word = len(header.places) == 1 and widest >= len(cells) > 1
            if header.places and not (lone_word and (header.missing or _words(cells) < len(cells))):
                headers.append(header)
            widest = max(widest, len(cells))
        wordiest = max(early, key=lambda number: _words(early[number]), default=0)
        best = max(headers, key=lambda header: header.fit, default=None)
        # A title such as "Results" names a column too.
        if best is None or (best.missing and len(early[best.number]) == 1):
            return self.read(wordiest, early.get(wordiest, {}))
        return best

    def read(self, number: int, cells: Mapping[int, Cell], pointed: Mapping[str, int | None] | None = None) -> Header:
        """`pointed` overrules the headings with a place for a column, or with None to leave it out."""
        pointed = pointed or {}
        free: dict[tuple[str, bool], list[int]] = {}
        for place, cell in cells.items():
            if isinstance(cell, str) and len(cell) <= LONGEST_HEADING:
                free.setdefault((word_key(cell), False), []).append(place)
                free.setdefault((heading_key(cell), True), []).append(place)
        places = {name: [place] for name, place in pointed.items() if place is not None}
        taken, fit = set(pointed.values()), 0
        for name, spellings in self.spellings.items():
            for rank, spelling in enumerate([] if name in pointed else spellings):
                if found := [place for place in free.get(spelling, []) if place not in taken]:
                    places[name] = found
                    taken.update(found)
                    # Our own spelling breaks a tie, so that a title such as "Teams" loses to "name" below it.
                    fit += 100 if rank else 101
                    break
        missing = [column.name for column in self.columns if column.is_missing(places)]
        return Header(number, places, missing, fit + (0 if missing else 50))

    def pointed(self, answer: str, cells: Mapping[int, Cell], filled: Sequence[int]) -> dict[str, int | None]:
        """Reads an answer such as `blue:Host,red:C,winner:4,date:`."""
        known = {letter(place).casefold(): place for place in filled}
        known |= {word_key(as_text(cell)): place for place, cell in reversed(list(cells.items()))}
        known |= {str(place + 1): place for place in filled}
        pointed: dict[str, int | None] = {}
        for pair in filter(str.strip, answer.split(",")):
            name, colon, where = (part.strip() for part in pair.partition(":"))
            if name not in self.spellings or not colon:
                advice = f"Write a name, a colon and a column. The names are: {', '.join(self.spellings)}."
                raise Refusal("bad_columns", f"Columns has {quoted(pair)}. {advice}")
            if where and word_key(where) not in known:
                raise Refusal("bad_columns", f"The sheet has no column {quoted(where)} to read {name} from.")
            pointed[name] = known[word_key(where)] if where else None
        return pointed


def heading_key(heading: str) -> str:
    """Its words, without any remark."""
    return word_key(REMARK.sub("", unicodedata.normalize("NFKC", heading)))


def _spellings(column: Column) -> list[tuple[str, bool]]:
    """Each heading and whether a remark follows it, the likeliest first."""
    return [
        (word_key(heading), remark)
        for headings in ((column.name, *column.aliases), column.fallbacks)
        for remark in (False, True)
        for heading in headings
    ]


def _words(cells: Mapping[int, Cell]) -> int:
    return sum(isinstance(cell, str) and whole_number(cell) is None for cell in cells.values())
