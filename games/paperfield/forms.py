"""A field as the editor sends it."""

from typing import Any

from django import forms

from core.refusals import Refusal
from games.boards.pictures import TileRows
from games.forms.boards import BoardForm
from games.rules.basics import Json
from games.rules.geometry import distance
from games.rules.paperfield.boards import LARGEST_FORCE, LONGEST_SIDE
from games.rules.paperfield.field import land_of, read_field
from games.rules.paperfield.tables import Kind, check_tables
from games.tables.current import current_tables


class FieldForm(BoardForm):
    game = "paperfield"
    smallest, largest = 1, LONGEST_SIDE
    largest_force = LARGEST_FORCE
    blank = {
        "lands": [["plain", middle, "plain"] for middle in ("red-base", "plain", "town", "plain", "blue-base")],
        "force": {"tank": 2, "assault-gun": 1, "artillery": 1, "rocket-truck": 1},
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        tables = check_tables(current_tables(self.game))
        self.units = tables.units_on_offer
        self.retired_units = [unit for unit in tables.units if unit.retired]
        for unit in self.units:
            self.fields[_count_of(unit.slug)] = forms.IntegerField(
                label=unit.name, min_value=0, max_value=LARGEST_FORCE, required=False
            )

    @classmethod
    def initial_for(cls, layout: Json) -> Json:
        return super().initial_for(layout) | {_count_of(slug): count for slug, count in layout["force"].items()}

    def force_fields(self) -> list[tuple[Kind, forms.BoundField]]:
        return [(unit, self[_count_of(unit.slug)]) for unit in self.units]

    def left_out(self, layout: Json) -> str:
        counts = [(unit.name, layout["force"].get(unit.slug)) for unit in self.retired_units]
        lost = ", ".join(f"{name}\xa0×\xa0{count}" for name, count in counts if count)
        return f"A new field cannot have retired units, so this copy leaves out: {lost}." if lost else ""

    def layout(self, rows: TileRows) -> Json:
        # The page may have been opened before a unit was retired.
        for unit in self.retired_units:
            if self.data.get(_count_of(unit.slug)) not in (None, "", "0"):
                raise Refusal("bad_board", f"{unit.name} has been retired, so a new field must do without it.")
        return {
            "lands": rows,
            "force": {unit.slug: self.cleaned_data[_count_of(unit.slug)] or 0 for unit in self.units},
        }

    def remark(self, layout: Json) -> str:
        units = sum(layout["force"].values())
        said = f"Each side has {units} unit{'' if units == 1 else 's'}, and every base has a way to the town."
        field = read_field(layout["lands"], LONGEST_SIDE)
        if any(distance(land_of(base), field.towns[0]) == 1 for base in field.bases):
            said += " But a base is right beside the town, so whoever starts may win in one turn."
        return said


def _count_of(slug: str) -> str:
    """The prefix keeps a unit whose slug is "name" or "tiles" clear of the form's own fields."""
    return f"force-{slug}"
