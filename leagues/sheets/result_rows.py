"""Reading a sheet of results into games between named teams. Nothing here touches the database."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo

from core.names import name_key
from core.refusals import Refusal
from core.spreadsheets.columns import Column
from core.spreadsheets.dates import zone_in
from core.spreadsheets.faults import BadCell, Faults, quoted
from core.spreadsheets.sheet import Row, Sheet
from games.rules.basics import SIDES
from leagues.sheets.directory import is_bye
from leagues.sheets.outcomes import Outcomes

FIRST = ("team 1", "player 1", "team a", "player a", "home player", "white", "white player")
SECOND = ("team 2", "player 2", "team b", "player b", "away player", "black", "black player")


def _scores_of(sides: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{side} {count}" for side in sides for count in ("kills", "score", "goals"))


COLUMNS = [
    Column(
        "blue",
        ("blue team", "team blue", "blue side", "blue player", "home", "home team"),
        required=True,
        fallbacks=(*FIRST, "your team"),
    ),
    Column(
        "red",
        ("red team", "team red", "red side", "red player", "away", "away team"),
        required=True,
        fallbacks=(*SECOND, "opponent", "visitor"),
    ),
    Column(
        "winner",
        ("won by", "winning team", "victor", "result"),
        required=True,
        unless=(("score",), ("blue_kills", "red_kills")),
        fallbacks=("who won", "outcome", "ftr", "full time result", "res"),
    ),
    Column("score", ("ft", "full time", "final score", "result")),
    Column(
        "blue_kills",
        ("kills blue", "blue team kills", "blue score", "home kills", "home score"),
        fallbacks=(*_scores_of(("blue team", "home", "home team", *FIRST)), "score 1", "fthg", "hg"),
    ),
    Column(
        "red_kills",
        ("kills red", "red team kills", "red score", "away kills", "away score"),
        fallbacks=(*_scores_of(("red team", "away", "away team", *SECOND)), "score 2", "ftag", "ag"),
    ),
    Column(
        "date",
        ("played", "played on", "played at", "date played", "game date", "match date"),
        fallbacks=("date of game", "date and time", "date time", "timestamp"),
    ),
]
TEMPLATE_HEADINGS = ["blue", "red", "winner", "blue_kills", "red_kills", "date"]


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
    # The day that fingerprints use. A zone in the heading does not move it, or stored ones would stop matching.
    day: date | None = None

    @property
    def winner_name(self) -> str:
        return {"blue": self.blue, "red": self.red}.get(self.winner, "draw")


def read_games(sheet: Sheet, zone: tzinfo, dates: str, faults: Faults, entrants: Iterable[str] = ()) -> list[PaperGame]:
    """Byes and fixtures that are not played yet are left out, and named in the sheet's notes."""
    order = sheet.date_order("date", dates)
    written_in = zone_in(sheet.headings.get("date", "")) or zone
    outcomes = Outcomes(sheet, entrants)
    games, byes, unplayed = [], [], []
    for row in sheet.rows:
        with faults.of_row(row.number):
            if _is_bye(row):
                byes.append(row.number)
            elif outcomes.is_unplayed(row):
                unplayed.append(row.number)
            else:
                games.append(_game(row, outcomes, order, written_in, zone))
    if not (games or byes or faults.found):
        raise Refusal("no_rows", "No game in this sheet has a result yet.")
    sheet.note_rows("Left out, as a bye is no game and moves no money", byes)
    sheet.note_rows("Left out, as not played yet", unplayed)
    sheet.note_rows("No winner is named, so the score decides", outcomes.decided_by_score)
    sheet.note_rows("The score is not one such as 2-1, or has become a date, and is left out", outcomes.unread_scores)
    return games


def _is_bye(row: Row) -> bool:
    if any(is_bye(row.text(side)) for side in SIDES):
        return True
    return any(row.is_blank(side) for side in SIDES) and any(is_bye(row.text(each)) for each in ("winner", "score"))


def _game(row: Row, outcomes: Outcomes, order: str, written_in: tzinfo, zone: tzinfo) -> PaperGame:
    blue, red = row.text("blue", required=True), row.text("red", required=True)
    if name_key(blue) == name_key(red):
        raise BadCell(f"{quoted(blue)} cannot play itself.")
    outcome = outcomes.read(row, blue, red)
    played_at = day = None
    if moment := row.moment("date", order):
        played_at = _in_zone(moment, written_in, zone)
        day = (played_at if moment.tzinfo else moment).date()
    return PaperGame(row.number, blue, red, outcome.winner, outcome.blue_kills, outcome.red_kills, played_at, day)


def _in_zone(moment: datetime, written_in: tzinfo, zone: tzinfo) -> datetime:
    if moment.tzinfo:
        return moment.astimezone(zone)
    if moment.time() == time():
        # A bare date becomes noon, which is the same day for readers in nearly every other zone.
        return moment.replace(hour=12, tzinfo=zone)
    return moment.replace(tzinfo=written_in).astimezone(zone)
