"""Making sure that no game is paid twice because a sheet was imported twice."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.template.defaultfilters import pluralize

from core.refusals import Conflict
from core.spreadsheets.dates import spell
from core.spreadsheets.faults import Question
from leagues.models import ImportedSheet, Season
from leagues.sheets.directory import is_bye, spelling
from leagues.sheets.result_rows import PaperGame

SKIP, RECORD = "skip", "record"
RESULT_FIELDS = ("blue__name", "red__name", "winner", "blue_kills", "red_kills", "played_at")
# A row with no date was recorded as played during its import.
LONGEST_IMPORT = timedelta(minutes=5)


@dataclass(frozen=True)
class Recorded:
    """A game that the league has. None stands for what its sheet did not say."""

    pk: int
    meeting: tuple[str, str, str]
    kills: tuple[int, int] | None
    day: date | None

    def could_be(self, game: PaperGame) -> bool:
        same_day = self.day is None or game.played_at is None or self.day in (game.day, game.played_at.date())
        return same_day and self.kills in (None, (game.blue_kills, game.red_kills))


class ImportedLastSeason(Question):
    status = Conflict.status


def fingerprint(games: Sequence[PaperGame]) -> str:
    """Of the games rather than the file, so it survives another format, other spellings and another order.

    Leagues have these stored, so how one is worked out must never change.
    """
    return _digest([_identity(game) for game in games])


def without_repeats(season: Season, games: list[PaperGame], answer: str) -> list[PaperGame]:
    """Refuses a sheet that was imported before, and asks about one that has some known games in it."""
    # Voiding every result of a sheet takes its import back.
    earlier = list(season.league.imported_sheets.filter(results__void=False).distinct())
    identities = [_identity(game) for game in games]
    whole = _digest(identities)
    _refuse_if_same(season, [sheet for sheet in earlier if sheet.fingerprint == whole], answer)
    repeats = _repeated_rows(season, earlier, games, _at_either_end(earlier, games, identities))
    if not repeats or answer == RECORD:
        return games
    if answer != SKIP:
        raise _question(sorted(repeats))
    if len(repeats) == len(games):
        raise Conflict("already_imported", "Every result in this sheet is already recorded. Nothing was saved.")
    return [game for game in games if game.row not in repeats]


def _repeated_rows(season: Season, earlier: list[ImportedSheet], games: list[PaperGame], sure: set[int]) -> set[int]:
    # The sure rows claim their results first, so that a real rematch beside them is left over.
    games = sorted(games, key=lambda game: game.row not in sure)
    from_sheets = _matches(_recorded_in(season, earlier, games), _by_meeting(games))
    claimed = set(from_sheets.values())
    # A dated game can be recognised however it was entered.
    dated = [game for game in games if game.played_at and game.row not in from_sheets]
    others = [result for result in _season_results(season, dated) if result.pk not in claimed]
    return {*sure, *from_sheets, *_matches(others, _by_meeting(dated))}


def _refuse_if_same(season: Season, same: list[ImportedSheet], answer: str) -> None:
    if not same:
        return
    latest = max(same, key=lambda sheet: sheet.created_at)
    told = f"This sheet was already imported on {spell(latest.created_at.astimezone(season.league.zone))}"
    # Within a season no answer lets it in, so that a request which is sent twice pays once.
    if answer == SKIP or latest.results.filter(circuit=season.circuit).exists():
        advice = "If its games were played again, give them their new date."
        raise Conflict("already_imported", f"{told}. {advice} Nothing was saved.")
    if answer != RECORD:
        choices = {SKIP: "The same games: leave them out", RECORD: "Played again: record them in this season"}
        raise ImportedLastSeason("already_imported", f"{told}, in an earlier season.", "repeats", choices)


def _at_either_end(earlier: list[ImportedSheet], games: list[PaperGame], identities: list[str]) -> set[int]:
    """The rows of a running sheet's last import, known even if their results have since been corrected."""
    stored = {sheet.fingerprint for sheet in earlier}
    for size in sorted({sheet.rows for sheet in earlier if 0 < sheet.rows <= len(games)}, reverse=True):
        for part in (slice(size), slice(-size, None)):
            if _digest(identities[part]) in stored:
                return {game.row for game in games[part]}
    return set()


def _recorded_in(season: Season, earlier: list[ImportedSheet], games: list[PaperGame]) -> list[Recorded]:
    """The games of each earlier sheet that this one largely repeats. A row or two in common is only a rematch."""
    links = ImportedSheet.results.through.objects.filter(importedsheet__in=earlier)
    by_sheet = defaultdict(list)
    for sheet_id, *result in links.values_list("importedsheet", "result", *(f"result__{x}" for x in RESULT_FIELDS)):
        by_sheet[sheet_id].append(result)
    rows = _by_meeting(games)
    recorded = []
    for sheet in earlier:
        results = by_sheet[sheet.pk]
        scored = any(blue_kills or red_kills for *_, blue_kills, red_kills, _ in results)
        own = []
        for pk, blue, red, winner, blue_kills, red_kills, played_at in results:
            undated = played_at.microsecond and timedelta() <= sheet.created_at - played_at < LONGEST_IMPORT
            day = None if undated else played_at.astimezone(season.league.zone).date()
            if not (is_bye(blue) or is_bye(red)):
                own.append(Recorded(pk, _meeting(blue, red, winner), (blue_kills, red_kills) if scored else None, day))
        shared = len(_matches(own, rows))
        if 2 * shared > len(own) or shared == len(games) > 1:
            recorded += own
    return recorded


def _season_results(season: Season, games: list[PaperGame]) -> list[Recorded]:
    if not games:
        return []
    results = season.circuit.results.filter(void=False).values_list("pk", *RESULT_FIELDS)
    zone = season.league.zone
    return [
        Recorded(pk, _meeting(blue, red, winner), (blue_kills, red_kills), played_at.astimezone(zone).date())
        for pk, blue, red, winner, blue_kills, red_kills, played_at in results
    ]


def _meeting(blue: str, red: str, winner: str) -> tuple[str, str, str]:
    return spelling(blue), spelling(red), winner


def _by_meeting(games: list[PaperGame]) -> dict[tuple[str, str, str], list[PaperGame]]:
    rows = defaultdict(list)
    for game in games:
        rows[_meeting(game.blue, game.red, game.winner)].append(game)
    return rows


def _matches(recorded: list[Recorded], rows: dict[tuple[str, str, str], list[PaperGame]]) -> dict[int, int]:
    """For each row that repeats a result, that result's id. No result accounts for two rows."""
    matched: dict[int, int] = {}
    for result in recorded:
        for game in rows.get(result.meeting, []):
            if game.row not in matched and result.could_be(game):
                matched[game.row] = result.pk
                break
    return matched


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
    day = game.day.isoformat() if game.day else ""
    return "\t".join(
        map(str, (spelling(game.blue), spelling(game.red), game.winner, game.blue_kills, game.red_kills, day))
    )


def _digest(identities: list[str]) -> str:
    return hashlib.sha256("\n".join(sorted(identities)).encode()).hexdigest()
