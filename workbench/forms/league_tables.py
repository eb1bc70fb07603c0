"""The workbench's grid for a league's tables, and an edit on its way from the preview to being saved."""

from django.core import signing
from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import astuple

from core.refusals import Conflict
from games.tables.base import Edits
from leagues.models import Season
from workbench.forms.grid import GridForm
from workbench.models import Draft
from workbench.queries.league_tables import league_tables, overlay_of


class Proposal(Struct, frozen=True):
    edits: Edits
    # Each edited row as the editor showed it.
    seen: Edits
    reason: str

    def signed(self, season: Season) -> str:
        return signing.dumps(astuple(self), salt=f"league tables {season.pk}", compress=True)

    @classmethod
    def unsigned(cls, season: Season, signed: str) -> "Proposal":
        try:
            return cls(*signing.loads(signed, salt=f"league tables {season.pk}"))
        except signing.BadSignature:
            raise Conflict("stale_form", "This page is out of date. Open it again, and repeat your edit.") from None


class LeagueGridForm(GridForm):
    def __init__(self, season: Season, data: QueryDict | None = None, typed: Proposal | None = None) -> None:
        """`typed` is filled in over the tables as they now are."""
        game = season.league.game
        draft = Draft(game=game, edits=typed.edits, seen=typed.seen) if typed else None
        rows, name = overlay_of(season).rows, typed.reason if typed else ""
        super().__init__(game, data, draft, rows=rows, tables=league_tables(game), name=name)

    def proposal(self) -> Proposal:
        edits: Edits = {}
        seen: Edits = {}
        for table, rows in self.edits().items():
            for key, cells in rows.items():
                shown = self.rows[table][key]
                changed = {column: value for column, value in cells.items() if value != shown[column]}
                if changed:
                    edits.setdefault(table, {})[key] = changed
                    seen.setdefault(table, {})[key] = shown
        return Proposal(edits, seen, self.cleaned_data["name"])
