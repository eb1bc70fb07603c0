"""Importing a season's workbook into a league that has no teams."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from accounts.models import User
from core.refusals import Conflict, Refusal
from core.spreadsheets.faults import quoted
from core.spreadsheets.records import written_texts
from leagues.access import require_organiser
from leagues.models import Season
from leagues.queries.standings import Standings
from leagues.services.importing import run_import
from leagues.services.log import note
from leagues.services.progress import advance
from leagues.services.whole_season import build_season, unsound
from leagues.sheets.exports import standings
from leagues.sheets.season_settings import take_round_boards, take_settings
from leagues.sheets.season_workbook import Workbook, read_season_workbook

ALWAYS_LEFT = (
    "Every team comes in as a paper team. Players’ accounts, replays, unconfirmed reports, matches in play "
    "and the log stay behind."
)


@dataclass(frozen=True)
class Standing:
    rank: int
    name: str
    played: int
    points: float
    money: int


@dataclass
class SeasonImport:
    preview: bool
    notes: list[str]
    format: Season.Format
    stage: Season.Stage
    teams_created: list[str]
    results: int
    fixtures_to_play: int
    table: list[Standing]

    @property
    def summary(self) -> str:
        teams = len(self.teams_created)
        return f"{teams:,} team{pluralize(teams)} and {self.results:,} result{pluralize(self.results)}"


def import_season(user: User, season: Season, data: bytes, *, preview: bool = False) -> SeasonImport:
    require_organiser(user, season.league)
    require_empty(season)
    workbook = read_season_workbook(data)
    return run_import(user, season, lambda copy: _bring_in(user, copy, workbook, preview), preview)


def is_empty(season: Season) -> bool:
    return not (season.finished or season.entries.exists() or season.rounds.exists())


def require_empty(season: Season) -> None:
    if not is_empty(season):
        detail = f"{season} of {season.league.name} already has teams, or is over."
        raise Conflict("not_empty", f"{detail} Import a whole season into a new league.")


def _bring_in(user: User, season: Season, workbook: Workbook, preview: bool) -> SeasonImport:
    require_empty(season)
    settings, whole, league = workbook.settings, workbook.whole, season.league
    if settings.game != league.game:
        detail = f"This league plays {league.rulebook.name}, and the workbook’s season plays {quoted(settings.game)}."
        raise Refusal("wrong_game", f"{detail} Import it into a new league of that game.")
    notes = [ALWAYS_LEFT, *take_settings(season, settings)]
    build_season(season, whole)
    notes += take_round_boards(season, settings)
    _require_same_table(season, workbook)
    report = SeasonImport(
        preview=preview,
        notes=notes,
        format=Season.Format(season.format),
        stage=Season.Stage(season.stage),
        teams_created=[entrant.label for entrant in whole.entrants if entrant.status != "replaced"],
        results=sum(not game.void for game in whole.games),
        fixtures_to_play=0,
        table=[],
    )
    note(season, user, f"Imported a whole season, with {report.summary}.")
    advance(season)
    report.stage, report.fixtures_to_play = Season.Stage(season.stage), season.fixtures.unplayed().count()
    for row in Standings(season).rows:
        report.table.append(Standing(row.line.rank, row.entry.name, row.line.played, row.line.points, row.entry.money))
    if season.review_pairings and season.rounds.exclude(proposal_basis="").exists():
        notes.append("Pairings that awaited review are not in the workbook, so that round is paired afresh for review.")
    return report


def _require_same_table(season: Season, workbook: Workbook) -> None:
    """Up to each team's money and gear. The roster that follows them may have another name on this site."""
    [worksheet] = standings(season)
    width = len(worksheet.headings) - ("roster" in worksheet.headings)
    worked_out, exported = written_texts(worksheet)[1:], workbook.table
    if sorted(row[:width] for row in worked_out) != sorted(row[:width] for row in exported):
        raise unsound("its games and dealings do not give its table")
