"""Reading a sheet of results into games between named teams. Nothing here touches the database."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime, time, tzinfo

from core.names import name_key
from core.spreadsheets.faults import BadCell, Faults, quoted
from core.spreadsheets.sheet import Column, Row, Sheet
from games.rules.basics import SIDES
from leagues.services.results import MOST_KILLS
from leagues.sheets.directory import spelling

COLUMNS = [
    Column("blue", ("blue team", "team blue", "blue side", "blue player", "home", "home team"), required=True),
    Column("red", ("red team", "team red", "red side", "red player", "away", "away team"), required=True),
    Column("winner", ("won by", "winning team", "victor", "result"), required=True),
    Column("blue_kills", ("kills blue", "blue team kills", "blue score", "home kills", "home score")),
    Column("red_kills", ("kills red", "red team kills", "red score", "away kills", "away score")),
    Column("date", ("played", "played on", "played at", "date played", "game date", "match date")),
]
DRAWS = ("draw", "drawn", "tie", "tied")


@dataclass(frozen=True)
class PaperGame:
    row: int
    blue: str
    red: str
    # blue, red or draw
    winner: str
    blue_kills: int
    red_kills: int
    played_at: datetime | None

    @property
    def winner_name(self) -> str:
        return {"blue": self.blue, "red": self.red}.get(self.winner, "draw")


def read_games(sheet: Sheet, zone: tzinfo, dates: str, faults: Faults) -> list[PaperGame]:
    order = sheet.date_order("date", dates)
    # "Red" under winner means the side, unless a team goes by that name.
    colours = set(SIDES) - {name_key(str(row.cells.get(side))) for row in sheet.rows for side in SIDES}
    games = []
    for row in sheet.rows:
        with faults.of_row(row.number):
            blue, red = row.text("blue", required=True), row.text("red", required=True)
            if name_key(blue) == name_key(red):
                raise BadCell(f"{quoted(blue)} cannot play itself.")
            winner = _winner(row, blue, red, colours)
            blue_kills = row.whole_number("blue_kills", MOST_KILLS) or 0
            red_kills = row.whole_number("red_kills", MOST_KILLS) or 0
            played_at = _in_zone(row.moment("date", order), zone)
            games.append(PaperGame(row.number, blue, red, winner, blue_kills, red_kills, played_at))
    return games


def _winner(row: Row, blue: str, red: str, colours: Container[str]) -> str:
    written = row.text("winner")
    for key in (name_key, spelling):
        if side := {key(blue): "blue", key(red): "red"}.get(key(written)):
            return side
    if name_key(written) in colours:
        return name_key(written)
    if name_key(written) in DRAWS:
        return "draw"
    advice = f"Write {quoted(blue)}, {quoted(red)} or “draw”."
    if not written:
        raise BadCell(f"Winner is empty. {advice} If the game is not played yet, take the row out.")
    raise row.fault("winner", advice)


def _in_zone(moment: datetime | None, zone: tzinfo) -> datetime | None:
    if moment is None:
        return None
    if moment.tzinfo:
        return moment.astimezone(zone)
    # A bare date becomes noon, which is the same day for readers in nearly every other zone.
    return moment.replace(hour=12 if moment.time() == time() else moment.hour, tzinfo=zone)
