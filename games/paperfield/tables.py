"""Paperfield's units, structures and dice, as tables that admins edit."""

import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.paperfield import models
from games.rules.basics import Json
from games.rules.errors import RuleError
from games.rules.paperfield.tables import COVER, MOST_UNITS, TableFault, Tables, number_on
from games.tables.base import EditableTable, Rows


class RuledTable(EditableTable):
    def blame(self, error: RuleError, rows: Rows) -> tuple[str, str] | None:
        if isinstance(error, TableFault) and error.row in rows and error.column in self.columns:
            return error.row, error.column
        return None


class Pieces(RuledTable):
    def read(self, snapshot: Json) -> Rows:
        return {row["slug"]: {column: row[column] for column in self.columns} for row in snapshot[self.key]}

    def write(self, snapshot: Json, rows: Rows) -> None:
        printed = {row["slug"]: row for row in snapshot[self.key]}
        snapshot[self.key] = [printed.get(slug, {"slug": slug}) | rows.get(slug, {}) for slug in printed | rows]


class Units(Pieces):
    key = "units"
    label = "Units"
    model = models.Unit
    columns = ("name", "reach", "strength", "retired")
    note = (
        "Strength is the damage roll that destroys a unit. Cover adds 1. "
        "A retired unit leaves the field builder and stays on the fields that have it."
    )
    retirement = {"retired": True}
    most_rows = MOST_UNITS

    def restoration(self, row: Json) -> Json:
        """It still plays on its fields, so the printed damage die must be able to destroy it."""
        strongest = max(map(number_on, Tables().die("damage").faces)) - COVER
        return super().restoration(row) | {"strength": min(row["strength"], strongest)}

    def faults(self, key: str, rows: Rows, before: Json | None) -> Iterator[tuple[str, str]]:
        if all(row["retired"] for row in rows.values()):
            yield "retired", "New fields need a unit, so the last one on offer cannot be retired."


class Structures(Pieces):
    key = "structures"
    label = "Structures"
    model = models.Structure
    columns = ("name", "strength")


class FacesField(forms.CharField):
    """Shows ["tool", 2] as `tool, 2`."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        words = re.findall(r"[^\s,;]+", (super().to_python(value) or "").lower())
        return [int(word) if re.fullmatch(r"[0-9]{1,9}", word) else word for word in words]


class Dice(RuledTable):
    key = "dice"
    label = "Dice"
    model = models.Die
    columns = ("faces",)
    note = "Six faces each, separated by commas. The symbols are blank and build, tool, and gear."

    def read(self, snapshot: Json) -> Rows:
        return {name: {"faces": list(faces)} for name, faces in snapshot["dice"].items()}

    def write(self, snapshot: Json, rows: Rows) -> None:
        snapshot["dice"] |= {name: list(row["faces"]) for name, row in rows.items()}

    def name_of(self, key: str, row: Json) -> str:
        return f"{key.capitalize()} die"

    def form_field(self, column: str) -> forms.Field:
        return FacesField(label=self.heading(column), help_text=self.field(column).help_text)

    def show(self, column: str, value: Any) -> str:
        return ", ".join(map(str, value))

    def clean(self, column: str, value: Any) -> Any:
        if not isinstance(value, list) or any(type(face) not in (int, str) for face in value):
            raise ValidationError("This must be a list of whole numbers and symbols.")
        return value


UNITS, STRUCTURES, DICE = TABLES = (Units(), Structures(), Dice())
