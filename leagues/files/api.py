from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api_requests import caller
from games.sheets.dates import ORDERS
from games.sheets.downloads import EXTENSION, FILE_RESPONSES, DownloadView
from games.sheets.uploads import FILE_REQUEST, ImportOptions, UploadView
from leagues.access import find_league, find_season
from leagues.files.exports import EXPORTS, TEMPLATES, export_file
from leagues.files.repeats import RECORD, SKIP
from leagues.files.results import import_results
from leagues.files.teams import import_teams


class ResultsOptions(ImportOptions):
    create_teams = serializers.BooleanField(default=False, help_text="Enter unknown names as teams kept on paper.")
    dates = serializers.ChoiceField(list(ORDERS), default="", allow_blank=True, help_text="How to read 03/04/2027.")
    repeats = serializers.ChoiceField(
        [SKIP, RECORD], default="", allow_blank=True, help_text="For rows that match results the league has."
    )


class ImportedResultSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    blue = serializers.CharField()
    red = serializers.CharField()
    winner = serializers.CharField(source="winner_name", help_text="A team's name, or draw.")
    blue_kills = serializers.IntegerField()
    red_kills = serializers.IntegerField()
    played_at = serializers.DateTimeField(allow_null=True)


class ImportedBalanceSerializer(serializers.Serializer):
    name = serializers.CharField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class ImportedTeamSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    name = serializers.CharField()
    roster = serializers.CharField()
    new = serializers.BooleanField()


class ImportSerializer(serializers.Serializer):
    preview = serializers.BooleanField()
    summary = serializers.CharField()
    notes = serializers.ListField(child=serializers.CharField())
    teams_created = serializers.ListField(child=serializers.CharField())


class ResultsImportSerializer(ImportSerializer):
    results = ImportedResultSerializer(many=True)
    money = ImportedBalanceSerializer(many=True)


class TeamsImportSerializer(ImportSerializer):
    teams = ImportedTeamSerializer(many=True)


class ResultsImportView(UploadView):
    @extend_schema(parameters=[ResultsOptions], request=FILE_REQUEST, responses=ResultsImportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Record a CSV or xlsx file of paper results, in row order, all or nothing."""
        season = find_league(request.user, pk).season
        data, options = self.receive(request, ResultsOptions)
        return Response(ResultsImportSerializer(import_results(caller(request), season, data, **options)).data)


class TeamsImportView(UploadView):
    @extend_schema(parameters=[ImportOptions], request=FILE_REQUEST, responses=TeamsImportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Enter the teams in a CSV or xlsx file, all or nothing."""
        season = find_league(request.user, pk).season
        data, options = self.receive(request, ImportOptions)
        return Response(TeamsImportSerializer(import_teams(caller(request), season, data, **options)).data)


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
        return export_file(season, what, extension)
