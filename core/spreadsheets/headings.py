"""Finding the row of headings, wherever it is and however it is spelled."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from core.refusals import Refusal
from core.spreadsheets.faults import quoted
from core.spreadsheets.grid import Cell, Grid
from core.spreadsheets.sheet import Column
from core.spreadsheets.values import word_key

ROWS_TO_SEARCH = 50
LONGEST_HEADING = 80
# As in "Price ($)" and "Date [dd/mm/yyyy]".
REMARK = re.compile(r"[(\[][^()\[\]]*[)\]]$")


@dataclass
class Header:
    number: int = 0
    # Where each column is. Two places mean that its best heading stands twice.
    places: dict[str, list[int]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    fit: int = 0

    def check(self, columns: Sequence[Column]) -> None:
        needed = ", ".join(column.name for column in columns if column.required)
        if not self.places:
            raise Refusal("no_header", f"No row of headings was found. The table needs a row naming: {needed}.")
        if self.missing:
            absent = " or ".join(map(quoted, self.missing))
            raise Refusal("missing_column", f"Row {self.number} has no column {absent}. The table needs: {needed}.")
        for name, places in self.places.items():
            if len(places) > 1:
                raise Refusal("double_column", f"Row {self.number} has two columns for {quoted(name)}. Remove one.")


class Headings:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.required = [column for column in columns if column.required]
        self.known = {
            word_key(heading): (column.name, rank)
            for column in columns
            for rank, heading in enumerate((column.name, *column.aliases))
        }

    def find(self, grid: Grid) -> Header:
        """The early row that names the most columns."""
        headers = (self.read(number, cells) for number, cells in islice(grid.rows.items(), ROWS_TO_SEARCH))
        return max(headers, key=lambda header: header.fit, default=self.read(0, {}))

    def read(self, number: int, cells: Mapping[int, Cell]) -> Header:
        found: dict[str, dict[int, list[int]]] = {}
        for place, cell in cells.items():
            if isinstance(cell, str) and len(cell) <= LONGEST_HEADING and (known := self._look_up(cell)):
                found.setdefault(known[0], {}).setdefault(known[1], []).append(place)
        missing = [column.name for column in self.required if not found.keys() & {column.name, column.unless}]
        # Our own spelling breaks a tie, so that a title such as "Teams" loses to the heading "name" below it.
        fit = sum(101 if 0 in ranks else 100 for ranks in found.values()) + (0 if missing else 10_000)
        return Header(number, {name: ranks[min(ranks)] for name, ranks in found.items()}, missing, fit)

    def _look_up(self, heading: str) -> tuple[str, int] | None:
        if known := self.known.get(word_key(heading)):
            return known
        known = self.known.get(word_key(REMARK.sub("", heading)))
        return known and (known[0], known[1] + len(self.known))
