"""Entering a list of teams that the organisers keep on paper."""

from dataclasses import dataclass, field
from typing import Unpack

from django.template.defaultfilters import pluralize

from accounts.models import User
from core.refusals import Conflict
from core.spreadsheets.columns import Column, Layout
from core.spreadsheets.faults import BadCell, Faults
from core.spreadsheets.reader import Reading, read_sheet
from core.spreadsheets.sheet import Row, Sheet
from leagues.access import require_organiser
from leagues.models import Season
from leagues.services.importing import run_import
from leagues.services.log import note
from leagues.sheets.directory import Directory, is_bye, roster_names, spelling
from leagues.sheets.own_exports import TABLE_CARRIES, is_our_table

COLUMNS = [
    Column("name", ("team", "team name", "teams", "entrant", "club"), required=True),
    Column("roster", ("faction", "army")),
]


@dataclass(frozen=True)
class ListedTeam:
    row: int
    name: str
    roster: str
    new: bool


@dataclass
class TeamsImport:
    preview: bool
    notes: list[str]
    layout: Layout
    teams: list[ListedTeam] = field(default_factory=list)

    @property
    def teams_created(self) -> list[str]:
        return [team.name for team in self.teams if team.new]

    @property
    def summary(self) -> str:
        count = len(self.teams_created)
        return f"{count:,} new team{pluralize(count)}"


def import_teams(
    user: User, season: Season, data: bytes, *, preview: bool = False, **reading: Unpack[Reading]
) -> TeamsImport:
    """Teams that are in the season already stay as they are, so a list that has grown can be imported again."""
    require_organiser(user, season.league)
    sheet = read_sheet(data, COLUMNS, "teams", **reading)
    byes = [row.number for row in sheet.rows if is_bye(str(row.cells.get("name", "")))]
    sheet.note_rows("Left out, as a bye is no team", byes)
    if is_our_table(sheet):
        sheet.notes.append(TABLE_CARRIES)
    rows = [row for row in sheet.rows if row.number not in byes]
    return run_import(user, season, lambda copy: _enter(user, copy, sheet, rows, preview), preview)


def _enter(user: User, season: Season, sheet: Sheet, rows: list[Row], preview: bool) -> TeamsImport:
    report, faults = TeamsImport(preview, sheet.notes, sheet.layout), Faults()
    directory = Directory(season)
    offered, rosters = directory.rosters, roster_names(season, retired_too=True)
    # A team that is already entered may have a roster that has since been retired.
    offered_words, any_words = _words_for(offered), _words_for(rosters)
    advice = f"Write {' or '.join(offered.values())}."
    numbers: dict[str, int] = {}
    for row in rows:
        with faults.of_row(row.number):
            name = row.text("name", required=True)
            if (first := numbers.setdefault(spelling(name), row.number)) != row.number:
                raise BadCell(f"This team is already in row {first}.")
            known = directory.find(name)
            roster = row.choice("roster", any_words if known else offered_words, advice) if rosters else None
            entry = known or directory.add(name, roster or "")
            report.teams.append(ListedTeam(row.number, entry.name, rosters.get(entry.team.roster, ""), not known))
    faults.refuse_if_any()
    if not report.teams_created:
        raise Conflict("already_imported", "Every team in this sheet is already in the league.")
    directory.save_newcomers()
    note(season, user, f"Imported a sheet with {report.summary}.")
    return report


def _words_for(rosters: dict[str, str]) -> dict[str, str]:
    return {word: slug for slug, name in rosters.items() for word in (name.removesuffix("s"), name, slug)}
