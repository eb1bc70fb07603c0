from django.http import HttpRequest, HttpResponse

from games.arena.forms import MapForm
from games.views.editor import edit_board


def board_editor(request: HttpRequest) -> HttpResponse:
    return edit_board(request, MapForm)
