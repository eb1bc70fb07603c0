"""The columns that an import wants, and where a file has them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from core.refusals import Refusal


@dataclass(frozen=True)
class Column:
    name: str
    # Other headings for it, the likeliest first.
    aliases: tuple[str, ...] = ()
    required: bool = False
    # Sets of other columns, any of which will do in a required one's place.
    unless: tuple[tuple[str, ...], ...] = ()
    # Headings that count only when the sheet has none of the above.
    fallbacks: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return label(self.name)

    def is_missing(self, found: Container[str]) -> bool:
        ways = ((self.name,), *self.unless)
        return self.required and not any(all(name in found for name in way) for way in ways)


@dataclass(frozen=True)
class Layout:
    """The top of a table and how it was understood, from which a person can point at its columns."""

    worksheet: str
    worksheets: Sequence[str]
    # 0 if the table has no row of headings.
    header_row: int
    # The first rows as text, by row number. Each has a cell for every one of `shown`.
    top: Mapping[int, Sequence[str]]
    # The places, counted from 0, of the columns that hold anything.
    shown: Sequence[int]
    places: Mapping[str, int]

    @property
    def letters(self) -> list[str]:
        return [letter(place) for place in self.shown]

    @property
    def headings(self) -> dict[int, str]:
        """By column number, counted from 1."""
        texts = self.top.get(self.header_row, [""] * len(self.shown))
        return {place + 1: text for place, text in zip(self.shown, texts, strict=True)}


class UnknownColumns(Refusal):
    """The headings do not say which column is which. Send the file again with `columns`."""

    def __init__(self, code: str, problem: str, wanted: Sequence[Column], layout: Layout) -> None:
        missing = [column for column in wanted if column.is_missing(layout.places)]
        example = (missing or wanted)[0].name
        super().__init__(
            code,
            f"{problem} Or send the file again with columns, such as columns={example}:A.",
            parameter="columns",
            wanted=[column.name for column in wanted],
            header_row=layout.header_row,
            headings=layout.headings,
        )
        self.layout = layout


def label(column: str) -> str:
    return column.replace("_", " ").capitalize()


def letter(place: int) -> str:
    """As a spreadsheet names the column. Its letters run out at ZZZ, and a text file's columns need not."""
    return get_column_letter(place + 1) if place < 18_278 else str(place + 1)
