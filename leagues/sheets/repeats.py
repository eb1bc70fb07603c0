"""Making sure that no game is paid twice because a sheet was imported twice."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from core.refusals import Conflict
from core.spreadsheets.dates import spell
from core.spreadsheets.faults import Question
from leagues.models import Season
from leagues.sheets.directory import spelling
from leagues.sheets.result_rows import PaperGame

SKIP, RECORD = "skip", "record"


def fingerprint(games: Sequence[PaperGame]) -> str:
    """Of the games rather than the file, so it survives another format, other spellings and another order."""
    return _digest([_identity(game) for game in games])


def without_repeats(season: Season, games: list[PaperGame], answer: str) -> list[PaperGame]:
    """Refuses a sheet that was imported before, and asks about one that has some known games in it."""
    # Voiding every result of a sheet takes its import back.
    earlier = list(season.league.imported_sheets.filter(results__void=False).distinct())
    identities = [_identity(game) for game in games]
    digests = {size: _digest(identities[:size]) for size in {sheet.rows for sheet in earlier} if size <= len(games)}
    known = [sheet for sheet in earlier if digests.get(sheet.rows) == sheet.fingerprint]
    for sheet in known:
        if sheet.rows == len(games):
            day = spell(sheet.created_at.astimezone(season.league.zone))
            raise Conflict("already_imported", f"This sheet was already imported on {day}. Nothing was saved.")
    # A running sheet begins with its own last import. A dated game can be recognised anywhere.
    repeats = {game.row for game in games[: max((sheet.rows for sheet in known), default=0)]} | _recorded(season, games)
    if not repeats or answer == RECORD:
        return games
    if answer != SKIP:
        raise _question(sorted(repeats))
    if len(repeats) == len(games):
        raise Conflict("already_imported", "Every result in this sheet is already recorded. Nothing was saved.")
    return [game for game in games if game.row not in repeats]


def _recorded(season: Season, games: list[PaperGame]) -> set[int]:
    dated = [game for game in games if game.played_at]
    if not dated:
        return set()
    results = season.circuit.results.filter(void=False)
    fields = ("blue__name", "red__name", "winner", "blue_kills", "red_kills", "played_at")
    zone = season.league.zone
    recorded = Counter(
        _identity(PaperGame(0, blue, red, winner, blue_kills, red_kills, played_at.astimezone(zone)))
        for blue, red, winner, blue_kills, red_kills, played_at in results.values_list(*fields)
    )
    rows = set()
    for game in dated:
        if recorded[identity := _identity(game)]:
            recorded[identity] -= 1
            rows.add(game.row)
    return rows


def _question(rows: list[int]) -> Question:
    count = len(rows)
    which = f"Row {rows[0]} is" if count == 1 else f"{count:,} rows, between {rows[0]} and {rows[-1]}, are"
    question = f"{which} the same as {'a result' if count == 1 else 'results'} that the league already has."
    choices = {
        SKIP: f"The same game{pluralize(count)}: leave {pluralize(count, 'it,them')} out",
        RECORD: f"Played again: record {pluralize(count, 'it,them')} too",
    }
    return Question("repeated_rows", question, "repeats", choices)


def _identity(game: PaperGame) -> str:
    day = game.played_at.date().isoformat() if game.played_at else ""
    return "\t".join(
        map(str, (spelling(game.blue), spelling(game.red), game.winner, game.blue_kills, game.red_kills, day))
    )


def _digest(identities: list[str]) -> str:
    return hashlib.sha256("\n".join(sorted(identities)).encode()).hexdigest()
