from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.views.decorators.http import require_safe

from core.spreadsheets.limits import MEGABYTE, MOST_BYTES
from core.spreadsheets.pages import ImportPage
from core.spreadsheets.uploads import PreviewOption
from leagues.access import find_league, find_season
from leagues.sheets import result_rows, teams
from leagues.sheets.directory import roster_names
from leagues.sheets.exports import export_file, exports_of
from leagues.sheets.options import ResultsOptions
from leagues.sheets.results import ResultsImport, import_results
from leagues.sheets.season import SeasonImport, import_season, is_empty
from leagues.sheets.teams import TeamsImport, import_teams
from leagues.views.frame import league_frame, organised_league


@require_safe
def files(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "files")
    return frame.render("sheets/league_files.html", exports=exports_of(frame.season), empty=is_empty(frame.season))


@require_safe
def export(request: HttpRequest, pk: int, what: str, extension: str) -> HttpResponse:
    season = find_season(find_league(request.user, pk), request.GET.get("season"))
    return export_file(request, season, what, extension)


@method_decorator(login_required, name="dispatch")
class LeagueImport(ImportPage):
    importer: Callable[..., ResultsImport | TeamsImport | SeasonImport]

    def dispatch(self, request: HttpRequest, *args: Any, **route: Any) -> Any:
        self.season = organised_league(request, route["pk"]).season
        return super().dispatch(request, *args, **route)

    def context(self) -> dict[str, Any]:
        return {
            "league": self.season.league,
            "season": self.season,
            "rosters": list(roster_names(self.season).values()),
        }

    def preview(self, data: bytes, options: dict[str, Any]) -> dict[str, Any]:
        report = self.importer(self.request.user, self.season, data, preview=True, **options)
        layout = None if isinstance(report, SeasonImport) else report.layout
        return {"report": report, "summary": report.summary, "notes": report.notes, "layout": layout}

    def save(self, data: bytes, options: dict[str, Any]) -> HttpResponse:
        report = self.importer(self.request.user, self.season, data, **options)
        messages.success(self.request, f"Imported {report.summary}.")
        return redirect(self.season.league)


class ImportResults(LeagueImport):
    template_name = "sheets/results.html"
    subject = "results"
    wanted = result_rows.COLUMNS
    serializer = ResultsOptions
    importer = staticmethod(import_results)


class ImportTeams(LeagueImport):
    template_name = "sheets/teams.html"
    subject = "teams"
    wanted = teams.COLUMNS
    importer = staticmethod(import_teams)


class ImportSeason(LeagueImport):
    template_name = "sheets/season.html"
    serializer = PreviewOption
    limits = f"The workbook as it was downloaded, up to {MOST_BYTES // MEGABYTE} MB."
    importer = staticmethod(import_season)
