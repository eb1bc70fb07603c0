"""A map as the editor sends it."""

from games.boards.pictures import TileRows
from games.forms.boards import BoardForm
from games.rules.arena.playability import LEAST_ACROSS, MOST_ACROSS
from games.rules.basics import Json

OPEN_ROW = "." * 15


class MapForm(BoardForm):
    game = "arena"
    smallest, largest = LEAST_ACROSS, MOST_ACROSS
    blank = {
        "rows": [
            *[OPEN_ROW] * 2,
            ".b.............",
            ".............R.",
            *[OPEN_ROW] * 3,
            ".B.............",
            ".............r.",
            *[OPEN_ROW] * 2,
        ]
    }

    def layout(self, rows: TileRows) -> Json:
        return {"rows": ["".join(row) for row in rows]}

    def remark(self, layout: Json) -> str:
        gold = "".join(layout["rows"]).count("o")
        if not gold:
            return "It suits Capture the Flag. Add gold squares to play Collect the Orbs on it too."
        return f"It suits both modes, with room for {gold} orb{'' if gold == 1 else 's'}."
