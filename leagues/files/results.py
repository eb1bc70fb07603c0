"""Recording a sheet of paper results, in row order, as if the organiser had entered each one."""

from dataclasses import dataclass, field, replace

from django.db import transaction
from django.template.defaultfilters import pluralize

from accounts.models import User
from games.sheets.faults import BadCell, Faults, quoted
from games.sheets.reader import read_sheet
from leagues.access import require_organiser
from leagues.files.importing import Directory, importing
from leagues.files.repeats import fingerprint, without_repeats
from leagues.files.result_rows import COLUMNS, PaperGame, read_games
from leagues.models import Entry, Season
from leagues.services.entries import add_team
from leagues.services.log import note
from leagues.services.progress import advance
from leagues.services.results import save_paper_result
from teams.models import Result


@dataclass(frozen=True)
class Balance:
    name: str
    before: int
    after: int


@dataclass
class ResultsImport:
    preview: bool
    notes: list[str]
    results: list[PaperGame] = field(default_factory=list)
    teams_created: list[str] = field(default_factory=list)
    money: list[Balance] = field(default_factory=list)

    @property
    def dated(self) -> bool:
        return any(game.played_at for game in self.results)

    @property
    def summary(self) -> str:
        games, teams = len(self.results), len(self.teams_created)
        return f"{games:,} result{pluralize(games)}" + (f" and {teams:,} new team{pluralize(teams)}" if teams else "")


def import_results(
    user: User,
    season: Season,
    data: bytes,
    *,
    preview: bool = False,
    create_teams: bool = False,
    dates: str = "",
    repeats: str = "",
    worksheet: str = "",
    encoding: str = "",
) -> ResultsImport:
    require_organiser(user, season.league)
    sheet = read_sheet(data, COLUMNS, "results", worksheet, encoding)
    report, faults = ResultsImport(preview, sheet.notes), Faults()
    games = read_games(sheet, season.league.zone, dates, faults)
    with importing(user, season, preview):
        fresh = games if faults.found else without_repeats(season, games, repeats)
        if skipped := len(games) - len(fresh):
            report.notes.append(f"{skipped:,} row{pluralize(skipped)} left out, as already recorded.")
        entries = _find_entries(user, season, fresh, create_teams, report, faults)
        faults.refuse_if_any()
        before = {entry.team_id: entry.team.money for entry in entries.values()}
        results = _record(season, fresh, entries, faults)
        faults.refuse_if_any()
        report.results = [replace(game, blue=entries[game.blue].name, red=entries[game.red].name) for game in fresh]
        if season.league.rulebook.armoury:
            teams = {team.pk: team for result in results for team in (result.blue, result.red)}
            report.money = [Balance(team.name, before[pk], team.money) for pk, team in teams.items()]
        season.league.imported_sheets.create(fingerprint=fingerprint(games), rows=len(games)).results.set(results)
        note(season, user, f"Imported a sheet with {report.summary}.")
    return report


def _find_entries(
    user: User, season: Season, games: list[PaperGame], create_teams: bool, report: ResultsImport, faults: Faults
) -> dict[str, Entry]:
    """The entry for each name, as the sheet spells it."""
    directory, entries = Directory(season), dict[str, Entry]()

    def newcomer(name: str) -> Entry:
        alike = directory.resembling(name)
        if not create_teams:
            hint = f"Did you mean {quoted(alike)}?" if alike else "Enter it first, or let the import create teams."
            raise BadCell(f"{quoted(name)} is not a team in this league. {hint}")
        entry = directory.add(add_team(user, season, name, log=False))
        report.teams_created.append(entry.name)
        if alike:
            report.notes.append(f"The new team {quoted(entry)} is spelled much like {quoted(alike)}.")
        return entry

    for game in games:
        with faults.of_row(game.row):
            for name in (game.blue, game.red):
                entries[name] = entries.get(name) or directory.find(name) or newcomer(name)
    return entries


def _record(season: Season, games: list[PaperGame], entries: dict[str, Entry], faults: Faults) -> list[Result]:
    results = []
    for game in games:
        with faults.of_row(game.row), transaction.atomic():
            blue, red = entries[game.blue], entries[game.red]
            results.append(
                save_paper_result(season, blue, red, game.winner, game.blue_kills, game.red_kills, game.played_at)
            )
            if not season.unscheduled:
                # The next row may belong to a round that this result lets the season draw.
                advance(season)
    return results
