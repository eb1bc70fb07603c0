"""The board editor that every game shares."""

from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from core.refusals import Refusal
from games import models
from games.boards.pictures import art_url, artist_of
from games.forms.boards import BoardForm
from games.queries.boards import boards_for, find_shown_board
from games.rules.basics import Json
from games.rules.registry import rulebook
from games.services import save_board

BOARDS_ON_A_PAGE = 12
MIRRORS = {"turn": "Half turn", "across": "Left and right", "down": "Top and bottom", "off": "Off"}


@require_http_methods(["GET", "HEAD", "POST"])
def edit_board(request: HttpRequest, form_class: type[BoardForm]) -> HttpResponse:
    book = rulebook(form_class.game)
    if request.method == "POST":
        form = form_class(request.POST)
        if "check" in request.POST:
            return render(request, "games/verdict.html", form.verdict())
        return _save(request, form)
    start = request.GET.get("from")
    layout = find_shown_board(book.slug, start).layout if start else form_class.blank
    form = form_class(initial=form_class.initial_for(layout))
    as_shown = form_class({field.name: field.value() for field in form})
    return _page(request, form, as_shown.verdict(), form.left_out(layout) if start else "")


def _save(request: HttpRequest, form: BoardForm) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    verdict = form.verdict()
    if "fault" not in verdict and form.is_valid():
        try:
            name, public = form.cleaned_data["name"], form.cleaned_data["public"]
            board = save_board(request.user, form.game, name, form.playable_layout(), public)
        except Refusal as refusal:
            form.add_error("name", refusal.detail)
        else:
            messages.success(request, f"{board.name} is saved. You can now choose it for a match or a league.")
            return redirect("games:board", form.game, board.slug)
    return _page(request, form, verdict)


def _page(request: HttpRequest, form: BoardForm, verdict: Json, left_out: str = "") -> HttpResponse:
    artist = artist_of(form.game)
    offered = boards_for(form.game, request.user)
    made = models.Board.objects.filter(game=form.game, hidden=False, owner__in=[request.user.pk])
    mine = made.filter(shelved=False).order_by("-pk")
    context: dict[str, Any] = {
        "book": rulebook(form.game),
        "form": form,
        "artist": artist,
        "mirrors": MIRRORS,
        "offered": offered,
        "left_out": left_out,
        "boards_made": made.count(),
        "mine": Paginator(mine, BOARDS_ON_A_PAGE).get_page(request.GET.get("page")),
        "palette": {
            "art": {stamp.art: art_url(form.game, stamp.art) for tile in artist.tiles for stamp in tile.stamps},
            "tiles": msgspec.to_builtins(artist.tiles),
            "tileWord": artist.tile_word,
            "squaresPerTile": artist.squares_per_tile,
            "groundColour": artist.ground_colour,
            "blank": artist.rows(form.blank),
        },
    }
    return render(request, f"{form.game}/editor.html", context | verdict)
