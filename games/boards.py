"""The ground a game can be played on: what ships with it, and what users have made."""

import secrets

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils.text import slugify

from accounts.models import User
from accounts.names import clean_name
from accounts.rate_limits import limit
from accounts.refusals import Refusal
from games import models
from games.rules.basics import Json
from games.rules.registry import rulebook
from games.rules.rulebook import Board
from games.tables import current_tables


def boards_for(game: str, user: User | AnonymousUser) -> list[Board]:
    offered = Q(public=True) | Q(owner=user) if user.is_authenticated else Q(public=True)
    made = models.Board.objects.filter(offered, game=game, shelved=False)
    return [*rulebook(game).boards, *(Board(row.slug, row.name, row.layout) for row in made)]


def find_board(game: str, slug: object) -> Board:
    book = rulebook(game)
    for board in book.boards:
        if board.slug == slug:
            return board
    well_formed = isinstance(slug, str) and slug.isprintable()
    if well_formed and (row := models.Board.objects.filter(game=game, slug=slug).first()):
        return Board(row.slug, row.name, row.layout)
    raise Refusal("no_such_board", f"{book.name} has no {book.board_word} by that name.")


def check_new_board(game: str, layout: Json) -> None:
    """Raise a `RuleError` that says why a layout cannot be saved."""
    rulebook(game).check_board(layout)
    rulebook(game).check_pieces(layout, current_tables(game), new=True)


def save_board(user: User, game: str, name: str, layout: Json, public: bool = False) -> models.Board:
    limit("create", user.pk)
    name = clean_name(name, f"A {rulebook(game).board_word}'s name", 40)
    check_new_board(game, layout)
    # The check ignores keys that the game does not read, so those are not kept.
    layout = {key: value for key, value in layout.items() if key in rulebook(game).boards[0].layout}
    slug = f"{slugify(name)[:40] or 'board'}-{secrets.token_hex(4)}"
    return models.Board.objects.create(
        game=game, slug=slug, name=name, layout=layout, owner=user, public=public and user.is_staff
    )
