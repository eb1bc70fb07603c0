from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.spreadsheets.downloads import EXTENSION, FILE_RESPONSES, DownloadView
from core.spreadsheets.uploads import FILE_REQUEST, ImportOptions, PreviewOption, UploadView
from leagues.access import find_league, find_season
from leagues.api.serializers.sheets import ResultsImportSerializer, SeasonImportSerializer, TeamsImportSerializer
from leagues.sheets.exports import EXPORTS, TEMPLATES, export_file
from leagues.sheets.options import ResultsOptions
from leagues.sheets.results import import_results
from leagues.sheets.season import import_season
from leagues.sheets.teams import import_teams


class ResultsImportView(UploadView):
    @extend_schema(parameters=[ResultsOptions], request=FILE_REQUEST, responses=ResultsImportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Record a spreadsheet of paper results, in row order, all or nothing."""
        season = find_league(request.user, pk).season
        data, options = self.receive(request, ResultsOptions)
        return Response(ResultsImportSerializer(import_results(caller(request), season, data, **options)).data)


class TeamsImportView(UploadView):
    @extend_schema(parameters=[ImportOptions], request=FILE_REQUEST, responses=TeamsImportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Enter the teams in a spreadsheet, all or nothing."""
        season = find_league(request.user, pk).season
        data, options = self.receive(request, ImportOptions)
        return Response(TeamsImportSerializer(import_teams(caller(request), season, data, **options)).data)


class SeasonImportView(UploadView):
    @extend_schema(parameters=[PreviewOption], request=FILE_REQUEST, responses=SeasonImportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Bring the workbook from `export/season.xlsx` into a league with no teams, all or nothing."""
        season = find_league(request.user, pk).season
        data, options = self.receive(request, PreviewOption)
        return Response(SeasonImportSerializer(import_season(caller(request), season, data, **options)).data)


class LeagueExportView(DownloadView):
    @extend_schema(
        operation_id="leagues_export",
        parameters=[
            OpenApiParameter("what", str, OpenApiParameter.PATH, enum=[*EXPORTS, *TEMPLATES]),
            EXTENSION,
            OpenApiParameter("season", int, description="Its number. The latest by default."),
        ],
        responses=FILE_RESPONSES,
    )
    def get(self, request: Request, pk: int, what: str, extension: str) -> HttpResponse:
        """A spreadsheet of the season, or a template to fill in and import."""
        season = find_season(find_league(request.user, pk), request.query_params.get("season"))
        return export_file(request, season, what, extension)
