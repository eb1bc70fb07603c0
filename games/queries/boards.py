"""The ground a game can be played on: what ships with it, and what users have made."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from accounts.models import User
from core.refusals import Missing, Refusal
from games import models
from games.ladder import ladder_of
from games.rules.registry import rulebook
from games.rules.rulebook import Board, Rulebook


def boards_for(game: str, user: User | AnonymousUser) -> list[Board]:
    offered = Q(public=True) | Q(owner=user) if user.is_authenticated else Q(public=True)
    made = models.Board.objects.filter(offered, game=game, shelved=False, hidden=False)
    return [*rulebook(game).boards, *(Board(row.slug, row.name, row.layout) for row in made)]


def find_board(game: str, slug: object) -> Board:
    book = rulebook(game)
    for board in (*book.boards, *(opponent.board for opponent in ladder_of(game))):
        if board.slug == slug:
            return board
    well_formed = isinstance(slug, str) and slug.isprintable()
    if well_formed and (row := models.Board.objects.filter(game=game, slug=slug).first()):
        return Board(row.slug, row.name, row.layout)
    raise Refusal("no_such_board", f"{book.name} has no {book.board_word} by that name.")


def find_shown_board(game: str, slug: object) -> Board:
    """For looking at a board or choosing it. Only what already uses a hidden one may still find it."""
    board = find_board(game, slug)
    book = rulebook(game)
    if board not in book.boards and models.Board.objects.filter(slug=board.slug, hidden=True).exists():
        raise Refusal("no_such_board", f"{book.name} has no {book.board_word} by that name.")
    return board


def board_or_404(book: Rulebook, slug: str) -> Board:
    try:
        return find_shown_board(book.slug, slug)
    except Refusal as refusal:
        raise Missing(refusal.code, refusal.detail) from None
