"""A team as a spreadsheet."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from teams.sheets import team_file


@require_safe
def export_team(request: HttpRequest, pk: int, extension: str) -> HttpResponse:
    return team_file(request, pk, extension)
