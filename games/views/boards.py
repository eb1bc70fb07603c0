"""One board's own page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedIn, require_login
from games import models
from games.boards.pictures import artist_of
from games.queries.boards import board_or_404
from games.queries.catalogue import book_or_404
from games.services import shelve_board
from games.tables.current import current_tables


@require_safe
def board_page(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    book = book_or_404(game)
    board = board_or_404(book, slug)
    context = {
        "book": book,
        "board": board,
        "made": models.Board.objects.filter(game=game, slug=slug).select_related("owner").first(),
        "summary": artist_of(game).summary(current_tables(game), board.layout),
    }
    return render(request, "games/board.html", context)


@require_login
@require_POST
def shelve(request: SignedIn, game: str, slug: str) -> HttpResponse:
    board = shelve_board(request.user, game, slug, shelved="restore" not in request.POST)
    messages.success(request, f"{board.name} is {'off your list' if board.shelved else 'back on your list'}.")
    return redirect("games:board", game, slug)
