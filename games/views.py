"""A game's rules, its printable kit and its boards. Whoever calls the first two says which tables apply."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from accounts.refusals import Missing, Refusal
from games import models
from games.api.common import book_or_404
from games.boards import boards_for, find_board
from games.pictures import artist_of
from games.printing import PARTS, SQUARES_MM, PrintForm, cut_into_sheets
from games.rules.basics import Json
from games.rules.rulebook import Board, Rulebook
from games.rules_text import render_rules
from games.tables import current_tables


class Edition(Struct, frozen=True):
    """The tables that apply to a reader."""

    tables: Json
    # A sentence on whose they are, unless they are the site's current ones.
    note: str = ""
    # The query parameters that lead to the same tables on another page.
    query: dict[str, str] = {}
    board: str = ""

    @property
    def query_string(self) -> str:
        return f"?{urlencode(self.query)}" if self.query else ""


def rules_page(request: HttpRequest, book: Rulebook, edition: Edition) -> HttpResponse:
    artist = artist_of(book.slug)
    shipped = [(board, artist.summary(edition.tables, board.layout)) for board in book.boards]
    context = {"book": book, "edition": edition, "shipped": shipped}
    context |= artist.page_context(edition.tables, book.boards[0].layout)
    text = render_rules(book.slug, lambda name: render_to_string(f"{book.slug}/tables/{name}.html", context))
    return render(request, "games/rules.html", context | {"text": text})


def print_page(request: HttpRequest, book: Rulebook, edition: Edition) -> HttpResponse:
    board = _board_or_404(book, request.GET.get("board") or edition.board or book.boards[0].slug)
    book.check_pieces(board.layout, edition.tables)
    offered = boards_for(book.slug, request.user)
    square, parts = PrintForm(request.GET).chosen()
    context = {
        "book": book,
        "edition": edition,
        "board": board,
        "offered": offered if board in offered else [*offered, board],
        "square": square,
        "squares": SQUARES_MM,
        "parts": parts,
        "all_parts": PARTS,
        "sheets": cut_into_sheets(book.slug, board.layout, square),
    }
    context |= artist_of(book.slug).page_context(edition.tables, board.layout)
    return render(request, f"{book.slug}/print.html", context)


@require_safe
def board_page(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    book = book_or_404(game)
    board = _board_or_404(book, slug)
    context = {
        "book": book,
        "board": board,
        "made": models.Board.objects.filter(game=game, slug=slug).select_related("owner").first(),
        "summary": artist_of(game).summary(current_tables(game), board.layout),
    }
    return render(request, "games/board.html", context)


@login_required
@require_POST
def shelve(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    board = get_object_or_404(models.Board, game=game, slug=slug, owner=request.user)
    board.shelved = "restore" not in request.POST
    board.save(update_fields=["shelved"])
    messages.success(request, f"{board.name} is {'off your list' if board.shelved else 'back on your list'}.")
    return redirect("games:board", game, slug)


def _board_or_404(book: Rulebook, slug: str) -> Board:
    try:
        return find_board(book.slug, slug)
    except Refusal as refusal:
        raise Missing(refusal.code, refusal.detail) from None
