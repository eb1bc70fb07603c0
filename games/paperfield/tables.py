"""Paperfield's units, structures and dice, as tables that admins edit."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.paperfield import models
from games.rules.basics import Json
from games.rules.errors import RuleError
from games.rules.paperfield.tables import TableFault
from games.table import Rows, Table


class RuledTable(Table):
    def blame(self, error: RuleError, rows: Rows) -> tuple[str, str] | None:
        return (error.row, error.column) if isinstance(error, TableFault) and error.row in rows else None


class Pieces(RuledTable):
    def read(self, snapshot: Json) -> Rows:
        return {row["slug"]: {column: row[column] for column in self.columns} for row in snapshot[self.key]}

    def write(self, snapshot: Json, rows: Rows) -> None:
        for row in snapshot[self.key]:
            row.update(rows.get(row["slug"], {}))


class Units(Pieces):
    key = "units"
    label = "Units"
    model = models.Unit
    columns = ("name", "reach", "strength")
    note = "Strength is the damage roll that destroys a unit. Cover adds 1."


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
