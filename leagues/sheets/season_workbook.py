"""The worksheets that let a season's workbook be imported whole, and reading them back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.refusals import Refusal, TooLarge
from core.spreadsheets.faults import BadCell, quoted
from core.spreadsheets.reader import read_workbook
from core.spreadsheets.records import as_records, as_worksheet, check_of, texts_of, written_texts
from core.spreadsheets.writer import Value, Worksheet
from leagues.models import Season
from leagues.queries.whole_season import (
    Adjustment,
    Dealing,
    Entrant,
    Gear,
    Pairing,
    Played,
    Stage,
    WholeSeason,
    whole_season,
)
from leagues.services.whole_season import unsound
from leagues.sheets import season_settings
from leagues.sheets.season_settings import Settings

# Each worksheet's title, with its list in a `WholeSeason` and the kind of its rows. None of their headings is one
# that the import of teams or results needs, so that those still find their own worksheet in this workbook.
PARTS: dict[str, tuple[str, Any]] = {
    "Entries": ("entrants", Entrant),
    "Rounds": ("rounds", Stage),
    "Draw": ("pairings", Pairing),
    "Games": ("games", Played),
    "Dealings": ("dealings", Dealing),
    "Gear": ("gear", Gear),
    "Points": ("adjustments", Adjustment),
}
CHECKS = "Checks"
# A double round robin of 64 teams, with its play-offs, comes within both.
MOST_CELLS = 300_000
MOST_RECORDS = 12_000
AFRESH = "Export the season again and import that file as it is. Results can be corrected afterwards."


class Workbook(NamedTuple):
    settings: Settings
    whole: WholeSeason
    # The rows of the worksheet Table, without its headings.
    table: list[list[str]]


def with_whole_season(season: Season, readable: Sequence[Worksheet]) -> list[Worksheet]:
    whole = whole_season(season)
    worksheets = [*readable, season_settings.settings_worksheet(season)]
    worksheets += [as_worksheet(title, kind, getattr(whole, part)) for title, (part, kind) in PARTS.items()]
    checks: list[list[Value]] = [[each.title, len(each.rows), check_of(written_texts(each))] for each in worksheets]
    return [*worksheets, Worksheet(CHECKS, ["worksheet", "rows", "check"], checks)]


def read_season_workbook(data: bytes) -> Workbook:
    found = {grid.title: texts_of(grid) for grid in read_workbook(data, MOST_CELLS) if grid.rows}
    if not found.keys() & {CHECKS, season_settings.TITLE, "Draw"}:
        raise _not_a_season(found)
    season_settings.require_known_version(found.get(season_settings.TITLE, []))
    _require_unchanged(found)
    if sum(len(found[title]) - 1 for title in PARTS) > MOST_RECORDS:
        raise TooLarge(f"A season may have {MOST_RECORDS:,} teams, fixtures, games, dealings and weapons in all.")
    parts = {}
    for title, (part, kind) in PARTS.items():
        try:
            parts[part] = as_records(found[title], kind)
        except BadCell as fault:
            raise unsound(f"the worksheet {quoted(title)} cannot be read. {fault.detail.rstrip('.')}") from None
    return Workbook(
        season_settings.read_settings(found[season_settings.TITLE]), WholeSeason(**parts), found["Table"][1:]
    )


def _not_a_season(found: dict[str, list[list[str]]]) -> Refusal:
    if found.keys() >= {"Table", "Fixtures", "Results"}:
        return Refusal(
            "old_workbook",
            "This workbook is from release 0.1, which left out the settings, seeds, withdrawals, replacements, "
            "waived money and gear. Export the season again from an upgraded site. Or give this same file to "
            "Import teams and then to Import results, which carry the teams and the games played.",
        )
    return Refusal("not_a_season", "This is not a season’s workbook. Download “The whole season” as xlsx from Files.")


def _require_unchanged(found: dict[str, list[list[str]]]) -> None:
    checks = {row[0]: row[1:3] for row in found.get(CHECKS, []) if row[0] != "worksheet" and row[2:]}
    needed = [CHECKS, "Table", season_settings.TITLE, *PARTS]
    for title in dict.fromkeys([*needed, *checks]):
        if title not in found:
            raise _edited(f"The worksheet {quoted(title)} is missing, hidden or renamed.")
        if title == CHECKS:
            continue
        if title not in checks:
            raise _edited(f"The worksheet {quoted(CHECKS)} has lost its row for {quoted(title)}.")
        (rows, check), now = checks[title], len(found[title]) - 1
        if check != check_of(found[title]):
            counted = "" if rows == str(now) else f" It had {rows[:9]} rows below its headings, and now has {now}."
            raise _edited(f"The worksheet {quoted(title)} has been changed since it was exported.{counted}")


def _edited(what: str) -> Refusal:
    return Refusal("edited_workbook", f"{what} Nothing was saved. {AFRESH}")
