"""A board as the editor sends it. Each game says how painted tiles become its layout."""

import msgspec
from django import forms

from core.refusals import Refusal
from games.boards.pictures import TileRows, artist_of
from games.rules.basics import Json
from games.rules.registry import rulebook

MOST_TILE_BYTES = 20_000


class BoardForm(forms.Form):
    game: str
    # In tiles, each way.
    smallest: int
    largest: int
    blank: Json

    name = forms.CharField(max_length=40, error_messages={"required": "Give it a name."})
    tiles = forms.CharField(widget=forms.HiddenInput, max_length=MOST_TILE_BYTES)
    public = forms.BooleanField(label="Offer it to every player", required=False)

    @classmethod
    def initial_for(cls, layout: Json) -> Json:
        return {"tiles": msgspec.json.encode(artist_of(cls.game).rows(layout)).decode()}

    def left_out(self, layout: Json) -> str:
        """A sentence on what a copy of this layout has to do without, if anything."""
        return ""

    def layout(self, rows: TileRows) -> Json:
        raise NotImplementedError

    def playable_layout(self) -> Json:
        """Raises with the reason if it cannot be played on. The name plays no part."""
        for field, errors in self.errors.items():
            if field != "name":
                raise Refusal("bad_board", f"{self[field].label}: {errors[0]}")
        try:
            rows = msgspec.json.decode(self.cleaned_data["tiles"], type=TileRows)
        except msgspec.DecodeError:
            raise Refusal("bad_board", "The drawing could not be read. Reload the page and try again.") from None
        layout = self.layout(rows)
        rulebook(self.game).check_board(layout)
        return layout

    def remark(self, layout: Json) -> str:
        """Anything that its maker should know of a playable board."""
        return ""

    def verdict(self) -> Json:
        try:
            return {"remark": self.remark(self.playable_layout())}
        except Refusal as error:
            return {"fault": str(error)}
