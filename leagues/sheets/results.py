"""Recording a sheet of paper results, in row order, as if the organiser had entered each one."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Unpack

from django.template.defaultfilters import pluralize
from django.utils import timezone

from accounts.models import User
from core.refusals import TooLarge
from core.spreadsheets.columns import Layout
from core.spreadsheets.faults import BadCell, Faults, quoted
from core.spreadsheets.reader import Reading, read_sheet
from leagues.access import require_organiser
from leagues.maths.games import Game
from leagues.models import Entry, Season
from leagues.queries.results import Meetings, check_played_at, reports_of
from leagues.services.filling import FixtureFiller
from leagues.services.importing import run_import
from leagues.services.log import note
from leagues.sheets.directory import Directory
from leagues.sheets.own_exports import KIND_COLUMNS, is_our_results, leave_out_uncarried
from leagues.sheets.repeats import fingerprint, without_repeats
from leagues.sheets.result_rows import COLUMNS, PaperGame, read_games
from teams.models import Result
from teams.services.results import record_results

MOST_FIXTURES = 500


@dataclass(frozen=True)
class Balance:
    name: str
    before: int
    after: int


@dataclass
class ResultsImport:
    preview: bool
    notes: list[str]
    layout: Layout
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
    **reading: Unpack[Reading],
) -> ResultsImport:
    require_organiser(user, season.league)
    sheet = read_sheet(data, COLUMNS, "results", **reading)
    if is_our_results(sheet):
        leave_out_uncarried(sheet, read_sheet(data, KIND_COLUMNS, "results", **reading | {"columns": ""}), season)
    misread = Faults()
    entrants = season.entries.values_list("team__name", flat=True)
    games = read_games(sheet, season.league.zone, dates, misread, entrants)

    def record(season: Season) -> ResultsImport:
        report, faults = ResultsImport(preview, list(sheet.notes), sheet.layout), deepcopy(misread)
        fresh = games if faults.found else without_repeats(season, games, repeats)
        if skipped := len(games) - len(fresh):
            report.notes.append(f"{skipped:,} row{pluralize(skipped)} left out, as already recorded.")
        directory = Directory(season)
        entries = _find_entries(directory, fresh, create_teams, report.notes, faults)
        faults.refuse_if_any()
        directory.save_newcomers()
        report.teams_created = [entry.name for entry in directory.newcomers]
        before = {entry.team_id: entry.team.money for entry in entries.values()}
        save = _record_together if season.unscheduled else _fill_fixtures
        results = save(season, fresh, entries, faults)
        report.results = [replace(game, blue=entries[game.blue].name, red=entries[game.red].name) for game in fresh]
        if season.league.rulebook.armoury:
            teams = {team.pk: team for result in results for team in (result.blue, result.red)}
            report.money = [Balance(team.name, before[pk], team.money) for pk, team in teams.items()]
        if results:
            season.league.imported_sheets.create(fingerprint=fingerprint(games), rows=len(games)).results.set(results)
            note(season, user, f"Imported a sheet with {report.summary}.")
        return report

    return run_import(user, season, record, preview)


def _find_entries(
    directory: Directory, games: list[PaperGame], create_teams: bool, notes: list[str], faults: Faults
) -> dict[str, Entry]:
    """The entry for each name, as the sheet spells it."""

    def newcomer(name: str) -> Entry:
        alike = directory.resembling(name)
        if not create_teams:
            hint = f"Did you mean {quoted(alike)}?" if alike else "Enter it first, or let the import create teams."
            raise BadCell(f"{quoted(name)} is not a team in this league. {hint}")
        if alike:
            notes.append(f"The new team {quoted(name)} is spelled much like {quoted(alike)}.")
        return directory.add(name)

    entries: dict[str, Entry] = {}
    for game in games:
        with faults.of_row(game.row):
            for name in (game.blue, game.red):
                entries[name] = entry = directory.find(name) or newcomer(name)
                if not entry.active:
                    raise BadCell(f"{quoted(entry)} is not playing: {entry.get_status_display().lower()}.")
            if entries[game.blue] is entries[game.red]:
                raise BadCell(f"{quoted(game.blue)} cannot play itself.")
    return entries


def _record_together(season: Season, games: list[PaperGame], entries: dict[str, Entry], faults: Faults) -> list[Result]:
    meetings = Meetings(season)
    for game in games:
        with faults.of_row(game.row):
            check_played_at(game.played_at)
            meetings.add(entries[game.blue], entries[game.red], game.winner)
    faults.refuse_if_any()
    results = [_result(game, entries) for game in games]
    record_results(season.circuit, results)
    # Confirming a report of one of these very games would pay it again.
    told = [
        Game(entries[each.blue].pk, entries[each.red].pk, each.winner, each.blue_kills, each.red_kills)
        for each in games
    ]
    season.reports.filter(pk__in=[report.pk for report in reports_of(season, told)]).delete()
    return results


def _fill_fixtures(season: Season, games: list[PaperGame], entries: dict[str, Entry], faults: Faults) -> list[Result]:
    if len(games) > MOST_FIXTURES:
        raise TooLarge(f"A sheet may fill {MOST_FIXTURES} fixtures at most. Split it, and import the parts in order.")
    filler, results = FixtureFiller(season), []
    for game in games:
        with faults.of_row(game.row):
            check_played_at(game.played_at)
            result = _result(game, entries)
            filler.add(entries[game.blue], entries[game.red], result)
            results.append(result)
    faults.refuse_if_any()
    filler.settle()
    return results


def _result(game: PaperGame, entries: dict[str, Entry]) -> Result:
    return Result(
        blue=entries[game.blue].team,
        red=entries[game.red].team,
        winner=game.winner,
        kind=Result.Kind.PAPER,
        blue_kills=game.blue_kills,
        red_kills=game.red_kills,
        played_at=game.played_at or timezone.now(),
    )
