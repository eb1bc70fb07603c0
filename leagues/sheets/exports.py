"""A season as worksheets. Times are on the league's clock, which each heading names."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from core.consistent_reads import consistent_read
from core.refusals import Missing
from core.spreadsheets.downloads import download, export_turn
from core.spreadsheets.writer import Value, Worksheet
from leagues.models import Entry, Fixture, Season
from leagues.queries.standings import Standings
from leagues.sheets import result_rows
from leagues.sheets.directory import roster_names
from leagues.sheets.season_workbook import with_whole_season
from teams.models import LedgerEntry, Result
from teams.sheets import LedgerLine, ledger_lines, ledger_worksheet

VERDICTS = {"draw": "draw", "neither": "both forfeited"}


def standings(season: Season) -> list[Worksheet]:
    headings = ["rank", "name", "played", "wins", "draws", "losses", "kills", "kills_against", "points", "decided_by"]
    rosters = roster_names(season, retired_too=True)
    rows = []
    for row in Standings(season).rows:
        line, entry = row.line, row.entry
        cells: list[Value] = [line.rank, entry.name, line.played, line.wins, line.draws, line.losses]
        cells += [line.kills, line.kills_against, line.points, row.reason]
        rows.append([*cells, entry.money, row.gear, rosters.get(entry.team.roster)] if rosters else cells)
    return [Worksheet("Table", [*headings, "money", "gear", "roster"] if rosters else headings, rows)]


def results(season: Season) -> list[Worksheet]:
    """In the form that the import reads, which is why void results are left out."""
    zone = season.league.zone
    names = {entry.team_id: entry.name for entry in season.entries.select_related("team")}
    rounds = dict(season.fixtures.filter(result__isnull=False).values_list("result", "round__name"))
    rows: list[list[Value]] = []
    kinds = dict(Result.Kind.choices)
    fields = ("pk", "blue", "red", "blue__name", "red__name", "winner", "blue_kills", "red_kills", "played_at", "kind")
    # Plain rows, since building three models for each result would take most of the time.
    for result in season.circuit.results.filter(void=False).values_list(*fields, named=True):
        blue, red = names.get(result.blue, result.blue__name), names.get(result.red, result.red__name)
        when = result.played_at.astimezone(zone)
        score: list[Value] = [_winner(result.winner, blue, red), result.blue_kills, result.red_kills]
        rows.append([blue, red, *score, when, rounds.get(result.pk), str(kinds[result.kind])])
    return [
        Worksheet(
            "Results", ["blue", "red", "winner", "blue_kills", "red_kills", f"date ({zone})", "round", "kind"], rows
        )
    ]


def fixtures(season: Season) -> list[Worksheet]:
    zone = season.league.zone
    every = season.fixtures.select_related("round", "blue__team", "red__team", "result", "match__result")
    rows: list[list[Value]] = []
    for fixture in every.order_by("round__number", "slot", "pk"):
        round = fixture.round
        deadline = round.deadline.astimezone(zone) if round and round.deadline else None
        rows.append(
            [round.name if round else "Challenge", deadline, _name(fixture.blue), _name(fixture.red), _state(fixture)]
        )
    return [Worksheet("Fixtures", ["round", f"deadline ({zone})", "blue", "red", "state"], rows)]


def ledgers(season: Season) -> list[Worksheet]:
    """Each team's rows from its time in the season, and any later correction of the season's results."""
    spans: dict[int, tuple[int, int | None]] = {}
    for entry in season.entries.prefetch_related("former_teams"):
        spans[entry.team_id] = (0 if entry.fresh else entry.joined_mark, entry.left_mark)
        spans |= {team.pk: (0, entry.joined_mark) for team in entry.former_teams.all()}

    def belongs(line: LedgerLine) -> bool:
        if line.result:
            return line.circuit == season.circuit_id
        start, end = spans[line.team]
        return start < line.pk and (end is None or line.pk <= end)

    # Another league's fines and grants give reasons that may be private.
    foreign = Q(result=None, kind__in=LedgerEntry.RULINGS) & ~Q(circuit=season.circuit_id)
    lines = ledger_lines(LedgerEntry.objects.filter(team__in=spans).exclude(foreign).order_by("team", "pk"))
    return [ledger_worksheet(filter(belongs, lines), season.league.zone)]


def everything(season: Season) -> list[Worksheet]:
    return [
        sheet for key, export in exports_of(season).items() if key != "season" for sheet in export.worksheets(season)
    ]


def results_template(season: Season) -> list[Worksheet]:
    """The fixtures still to be played come filled in."""
    waiting = season.fixtures.unplayed().select_related("blue__team", "red__team").order_by("round__number", "slot")
    headings = result_rows.TEMPLATE_HEADINGS
    blanks = [None] * (len(headings) - 2)
    return [Worksheet("Results", headings, [[_name(each.blue), _name(each.red), *blanks] for each in waiting])]


def teams_template(season: Season) -> list[Worksheet]:
    return [Worksheet("Teams", ["name", "roster"] if season.league.rulebook.armoury else ["name"], [])]


class Export(NamedTuple):
    label: str
    blurb: str
    worksheets: Callable[[Season], list[Worksheet]]


EXPORTS = {
    "table": Export("Table", "Every team’s rank, record and points.", standings),
    "results": Export("Results", "Each game that counts, in the order it was settled.", results),
    "fixtures": Export("Fixtures", "The rounds, their deadlines and who meets whom.", fixtures),
    "ledgers": Export("Ledgers", "Every dollar in and out, team by team.", ledgers),
    "season": Export("The whole season", "All of the above. A new league can import the xlsx and play on.", everything),
}
TEMPLATES = {"results-template": results_template, "teams-template": teams_template}


def exports_of(season: Season) -> dict[str, Export]:
    return {key: export for key, export in EXPORTS.items() if key != "ledgers" or season.league.rulebook.armoury}


def export_file(request: HttpRequest, season: Season, what: str, extension: str) -> HttpResponse:
    makers = {key: export.worksheets for key, export in EXPORTS.items()} | TEMPLATES
    if what not in makers:
        raise Missing("no_such_export", f"A league can export: {', '.join(makers)}.")
    name = f"{season.league.name[:60]} {season} {'' if what == 'season' else what}"
    with export_turn(request):
        with consistent_read():
            worksheets = makers[what](season)
            if (what, extension) == ("season", "xlsx"):
                worksheets = with_whole_season(season, worksheets)
        return download(worksheets, name, extension)


def _name(entry: Entry | None) -> str:
    return entry.name if entry else ""


def _winner(winner: str, blue: str, red: str) -> str:
    return (VERDICTS | {"blue": blue, "red": red})[winner]


def _state(fixture: Fixture) -> str:
    if result := fixture.outcome:
        winner = _winner(result.winner, _name(fixture.blue), _name(fixture.red))
        return "Void" if result.void else winner.capitalize() if result.winner in VERDICTS else f"Won by {winner}"
    if fixture.bye or fixture.called_off:
        return "Bye" if fixture.bye else "Called off"
    return "Being played" if fixture.live else "To play"
