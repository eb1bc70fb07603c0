from django.http import HttpRequest, HttpResponse

from games.paperfield.forms import FieldForm
from games.views.editor import edit_board


def board_editor(request: HttpRequest) -> HttpResponse:
    return edit_board(request, FieldForm)
