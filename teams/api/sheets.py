"""A team as a spreadsheet."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from core.spreadsheets.downloads import EXTENSION, FILE_RESPONSES, DownloadView
from teams.sheets import team_file


class TeamExport(DownloadView):
    @extend_schema(operation_id="teams_export", parameters=[EXTENSION], responses=FILE_RESPONSES)
    def get(self, request: Request, pk: int, extension: str) -> HttpResponse:
        """The team's sheet and ledger."""
        return team_file(request, pk, extension)
