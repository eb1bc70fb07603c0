"""Who won a row's game, and by what score, in the many ways that people write it down."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from core.names import name_key
from core.spreadsheets import dates
from core.spreadsheets.faults import BadCell, quoted
from core.spreadsheets.headings import heading_key
from core.spreadsheets.sheet import Row, Sheet
from core.spreadsheets.values import as_text, word_key
from games.rules.basics import SIDES
from leagues.services.results import MOST_KILLS
from leagues.sheets.directory import spelling

DRAWS = ("draw", "drawn", "tie", "tied")
FIRST_SIDE = ("home", "homewin", "hometeam", "h", "white")
SECOND_SIDE = ("away", "awaywin", "awayteam", "a", "black")
# Under these headings, an empty cell is a fixture still to be played. Under "winner" it is more likely a slip.
RESULT_HEADINGS = {"result", "ftr", "res", "fulltimeresult"}
NOT_PLAYED = {"", "na", "v", "vs", "tbd", "tba", "tbc", "pp", "ppd", "postponed", "cancelled", "canceled", "notplayed"}
# A remark may follow, as in "2-1 (1-0)". One about penalties may not, because they decide the winner.
SCORE = re.compile(r"(\d{1,4}) ?[-‐–—−:] ?(\d{1,4})(?: ?a\.?e\.?t\.?)?(?: ?\([^()p]*\))?", re.IGNORECASE)
HALF = r"(?:1[/⁄]2|0?[.,]5)"
CHESS_DRAW = re.compile(rf"{HALF}(?: ?[-‐–—−:] ?{HALF})")
SHORT_DATE = re.compile(r"\d{1,2}[-./ ]+[^\W\d]{3,5}\.?|[^\W\d]{3,5}\.?[-/]\d{1,2}|\d{1,2}月\d{1,2}日")
TIME = re.compile(r"\d{1,2}:\d\d:00(?: [ap]m)?", re.IGNORECASE)


@dataclass(frozen=True)
class Outcome:
    # blue, red or draw
    winner: str
    blue_kills: int = 0
    red_kills: int = 0


class Outcomes:
    """Reads each row in the light of the whole sheet. `entrants` are the names that the league already has."""

    def __init__(self, sheet: Sheet, entrants: Iterable[str]) -> None:
        self.headings = {name: heading_key(heading) for name, heading in sheet.headings.items()}
        self.winner_expected = "winner" in sheet.columns and self.headings["winner"] not in RESULT_HEADINGS
        in_sheet = {name_key(_raw(row, side)) for row in sheet.rows for side in SIDES}
        teams = {word_key(name) for name in (*in_sheet, *entrants)}
        words = _side_words(sheet)
        # A word such as "Red" or "A" means a side, unless a team goes by that name.
        self.words = {word: side for word, side in words.items() if word not in teams}
        self.words |= {side: side for side in SIDES if side not in in_sheet}
        written = {word_key(_raw(row, "winner")) for row in sheet.rows} - NOT_PLAYED
        coded = written <= {"h", "d", "a"} and (self.headings.get("winner") == "ftr" or "h" in written - teams)
        self.codes = {code: words[code] for code in written} if coded else {}
        self.chess = self._is_chess(sheet)
        self.decided_by_score: list[int] = []
        self.unread_scores: list[int] = []

    def is_unplayed(self, row: Row) -> bool:
        if self.winner_expected and row.is_blank("winner"):
            return False
        if name_key(_raw(row, "winner")) in {name_key(_raw(row, side)) for side in SIDES} - {""}:
            return False
        return all(_says_nothing(row, column) for column in ("winner", "score", "blue_kills", "red_kills"))

    def read(self, row: Row, blue: str, red: str) -> Outcome:
        """A named winner always outranks a score."""
        named = self._named(row.text("winner"), blue, red)
        advice = f"Write {quoted(blue)}, {quoted(red)} or “draw”."
        verdict = None if named else self._score(row, "winner", advice)
        try:
            score = self._score(row, "score", "Write a score such as 2-1, or name the winner in a column of its own.")
        except BadCell:
            if not named:
                raise
            self.unread_scores.append(row.number)
            score = None
        score = verdict or score
        blue_kills, red_kills = (row.whole_number(f"{side}_kills", MOST_KILLS) for side in SIDES)
        winner = named or (score.winner if score else self._by_kills(row, blue_kills, red_kills, advice))
        if "winner" in self.headings and not (named or verdict):
            self.decided_by_score.append(row.number)
        if score and blue_kills is None and red_kills is None:
            return Outcome(winner, score.blue_kills, score.red_kills)
        return Outcome(winner, blue_kills or 0, red_kills or 0)

    def _is_chess(self, sheet: Sheet) -> bool:
        """Whether 1-0 counts points, and not kills."""
        if self.headings["blue"].startswith(("white", "black")):
            return True
        if any(CHESS_DRAW.fullmatch(_raw(row, column)) for row in sheet.rows for column in ("winner", "score")):
            return True
        scores = [found for row in sheet.rows if (found := SCORE.fullmatch(_raw(row, "winner")))]
        return self.winner_expected and {int(score[1]) + int(score[2]) for score in scores} == {1}

    def _named(self, written: str, blue: str, red: str) -> str | None:
        if side := self.codes.get(word_key(written)):
            return side
        for key in (name_key, spelling):
            if side := {key(blue): "blue", key(red): "red"}.get(key(written)):
                return side
        return "draw" if name_key(written) in DRAWS else self.words.get(word_key(written))

    def _score(self, row: Row, column: str, advice: str) -> Outcome | None:
        text = unicodedata.normalize("NFKC", row.text(column))
        if row.is_blank(column):
            return None
        if CHESS_DRAW.fullmatch(text):
            return Outcome("draw")
        if found := SCORE.fullmatch(text):
            blue, red = int(found[1]), int(found[2])
            points = self.chess and blue + red == 1
            return Outcome(_ahead(blue, red)) if points else Outcome(_ahead(blue, red), blue, red)
        if TIME.fullmatch(text) or SHORT_DATE.fullmatch(text) or dates.readings(row.cells[column]):
            kind = "time" if TIME.fullmatch(text) else "date"
            advice = f"A spreadsheet has turned the score into a {kind}. Format the column as text and type it again."
        raise row.fault(column, advice)

    def _by_kills(self, row: Row, blue_kills: int | None, red_kills: int | None, advice: str) -> str:
        # Zeros beside an empty winner are more likely a game still to come than a draw.
        untouched = "winner" in self.headings and blue_kills == red_kills == 0
        if blue_kills is not None and red_kills is not None and not untouched:
            return _ahead(blue_kills, red_kills)
        if "winner" in self.headings:
            raise BadCell(f"Winner is empty. {advice} If the game is not played yet, take the row out.")
        raise BadCell("Only one side has a score. Write both, or leave both empty if the game is not played yet.")


def _side_words(sheet: Sheet) -> dict[str, str]:
    """What may stand for each side: the usual words, and the side's own heading, such as "Team B" or its "B"."""
    swapped = heading_key(sheet.headings["blue"]).startswith(("away", "black"))
    first, second = ("red", "blue") if swapped else ("blue", "red")
    words = dict.fromkeys(FIRST_SIDE, first) | dict.fromkeys(SECOND_SIDE, second) | {"d": "draw"}
    for side in SIDES:
        heading = sheet.headings[side]
        words[heading_key(heading)] = side
        if mark := re.search(r"(?:[ _]|(?<=[a-z]))([AB12])$|[ _]([ab])$", heading):
            words[mark[0][-1].casefold()] = side
    return {word: side for word, side in words.items() if word and word not in SIDES}


def _raw(row: Row, column: str) -> str:
    """Unlike `Row.text`, it passes over a broken cell, which is named when its own row is read."""
    return unicodedata.normalize("NFKC", as_text(row.cells.get(column, "")))


def _says_nothing(row: Row, column: str) -> bool:
    text = _raw(row, column)
    # A plus sign is how chess writes a win by forfeit.
    return word_key(text) in NOT_PLAYED and "+" not in text


def _ahead(blue: int, red: int) -> str:
    return "draw" if blue == red else "blue" if blue > red else "red"
