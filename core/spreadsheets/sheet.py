"""A table that has been found in a file: its rows by column name, and the means to read each cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from core.spreadsheets import dates
from core.spreadsheets.columns import Layout, label
from core.spreadsheets.faults import BadCell, Question, quoted
from core.spreadsheets.grid import Broken, Cell
from core.spreadsheets.values import NOTHING, as_text, whole_number, word_key

T = TypeVar("T")
MOST_ROWS_NAMED = 8


@dataclass(frozen=True)
class Row:
    """Each reader gives nothing for an empty cell, and raises `BadCell` for one that it cannot make sense of."""

    number: int
    cells: Mapping[str, Cell]

    def text(self, column: str, required: bool = False) -> str:
        text = as_text(self._cell(column))
        if required and not text:
            raise BadCell(f"{label(column)} is empty.")
        return text

    def is_blank(self, column: str) -> bool:
        return self.text(column).casefold() in {"", *NOTHING}

    def whole_number(self, column: str, most: int | None = None, required: bool = False) -> int | None:
        if not self.text(column, required) or (self.is_blank(column) and not required):
            return None
        number = whole_number(self._cell(column))
        if number is None or number < 0 or (most is not None and number > most):
            span = "that is not negative" if most is None else f"from 0 to {most:,}"
            raise self.fault(column, f"Write a whole number {span}, in plain digits.")
        return number

    def choice(self, column: str, meanings: Mapping[str, T], advice: str) -> T | None:
        if self.is_blank(column):
            return None
        key = word_key(self.text(column))
        for word, meaning in meanings.items():
            if word_key(word) == key:
                return meaning
        raise self.fault(column, advice)

    def moment(self, column: str, order: str) -> datetime | None:
        """`order` comes from `Sheet.date_order`."""
        if self.is_blank(column):
            return None
        readings = dates.readings(self._cell(column))
        if order in readings:
            return readings[order]
        other_way = f"The other dates are {dates.ORDERS[order]}. " if readings else ""
        raise self.fault(column, f"{other_way}Write a date such as 2027-03-21.")

    def fault(self, column: str, advice: str) -> BadCell:
        return BadCell(f"{label(column)} is {quoted(self.text(column))}. {advice}")

    def _cell(self, column: str) -> Cell:
        cell = self.cells.get(column, "")
        if isinstance(cell, Broken):
            raise BadCell(f"{label(column)} {cell.reason}.")
        return cell


@dataclass
class Sheet:
    # For each column that was found, its heading as the file has it.
    headings: Mapping[str, str]
    rows: list[Row]
    layout: Layout
    # What the reader decided or passed over, for the preview.
    notes: list[str] = field(default_factory=list)

    @property
    def columns(self) -> set[str]:
        return set(self.headings)

    def note_rows(self, remark: str, numbers: Sequence[int]) -> None:
        if not numbers:
            return
        listed = ", ".join(map(str, numbers[:MOST_ROWS_NAMED]))
        more = f" and {len(numbers) - MOST_ROWS_NAMED:,} more" if numbers[MOST_ROWS_NAMED:] else ""
        self.notes.append(f"{remark}: {'rows' if numbers[1:] else 'row'} {listed}{more}.")

    def date_order(self, column: str, answer: str = "") -> str:
        """Whether the day or the month comes first. Unless the column itself proves which, the user is asked."""
        if answer:
            return answer
        readings = [(row, dates.readings(row.cells[column])) for row in self.rows if column in row.cells]
        proofs = {order: row for row, found in reversed(readings) if len(found) == 1 for order in found}
        doubts = [(row, found) for row, found in readings if len(set(found.values())) > 1]
        if doubts and len(proofs) != 1:
            row, found = doubts[0]
            choices = {order: f"{dates.spell(moment)} ({dates.ORDERS[order]})" for order, moment in found.items()}
            either = " or ".join(dates.spell(moment) for moment in found.values())
            question = f"Row {row.number}: the date {quoted(row.text(column))} is ambiguous. Is it {either}?"
            raise Question("ambiguous_date", question, "dates", choices)
        order = min(proofs, key=lambda order: proofs[order].number, default=dates.DAY_FIRST)
        if doubts:
            proof = proofs[order]
            self.notes.append(f"Dates are {dates.ORDERS[order]}, as {proof.text(column)} in row {proof.number} shows.")
        return order
