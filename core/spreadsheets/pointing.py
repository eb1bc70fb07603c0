"""The part of an import page where a person points at the columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.spreadsheets.columns import Column, Layout, letter


@dataclass(frozen=True)
class Pointer:
    """One menu of the sheet's columns, by their numbers from 1."""

    column: Column
    choices: Mapping[int, str]
    chosen: int | None
    missing: bool


def pointers(wanted: Sequence[Column], layout: Layout) -> list[Pointer]:
    choices = {
        number: f"{letter(number - 1)}: {heading}" if heading else f"Column {letter(number - 1)}"
        for number, heading in layout.headings.items()
    }
    numbers = {name: place + 1 for name, place in layout.places.items()}
    missing = [column for column in wanted if column.is_missing(numbers)]
    # A column that others can stand in for is only called needed when nothing else is.
    missing = [column for column in missing if not column.unless] or missing
    return [Pointer(column, choices, numbers.get(column.name), column in missing) for column in wanted]


def pointed_options(wanted: Sequence[Column], fields: Mapping[str, str]) -> dict[str, str]:
    """The menus as the API's parameters. Answers about the rows are asked again, as the rows may now differ."""
    options = {"dates": "", "repeats": ""}
    if worksheet := fields.get("other_worksheet"):
        return options | {"worksheet": worksheet, "columns": "", "header_row": ""}
    pairs = [f"{column.name}:{fields.get(f'column_{column.name}', '')}" for column in wanted]
    return options | {"columns": ",".join(pairs), "header_row": fields.get("headings_in", "")}
