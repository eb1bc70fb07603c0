"""Saving the boards that users draw. The editable tables change through `games.tables.editing`."""

import secrets
from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.caps import check_cap
from core.names import clean_name, name_key
from core.rate_limits import limit
from core.refusals import Refusal
from games import models
from games.rules.basics import Json
from games.rules.registry import rulebook
from games.tables.current import current_tables


def check_new_board(game: str, layout: Json) -> None:
    """Raise a `RuleError` that says why a layout cannot be saved."""
    rulebook(game).check_board(layout)
    rulebook(game).check_pieces(layout, current_tables(game), new=True)


def clean_board_name(game: str, name: str) -> str:
    """Players choose a board by its name, so none may pass for one that ships with the game."""
    book = rulebook(game)
    name = clean_name(name, f"A {book.board_word}'s name", 40)
    for shipped in book.boards:
        if name_key(shipped.name) == name_key(name):
            detail = f"{book.name} already has a {book.board_word} called {shipped.name}. Choose another name."
            raise Refusal("bad_name", detail)
    return name


def save_board(user: User, game: str, name: str, layout: Json, public: bool = False) -> models.Board:
    require_guests_allowed(user)
    limit("create", user.pk)
    check_cap("boards", user.boards.filter(shelved=False))
    check_cap("boards_a_day", user.boards.filter(created_at__gt=timezone.now() - timedelta(days=1)))
    name = clean_board_name(game, name)
    check_new_board(game, layout)
    # The check ignores keys that the game does not read, so those are not kept.
    layout = {key: value for key, value in layout.items() if key in rulebook(game).boards[0].layout}
    slug = f"{slugify(name)[:40] or 'board'}-{secrets.token_hex(4)}"
    return models.Board.objects.create(
        game=game, slug=slug, name=name, layout=layout, owner=user, public=public and user.is_staff
    )


def shelve_board(user: User, game: str, slug: str, shelved: bool) -> models.Board:
    """Take one of the user's own boards off their list, or put it back."""
    board = get_object_or_404(models.Board, game=game, slug=slug, owner=user, hidden=False)
    board.shelved = shelved
    board.save(update_fields=["shelved"])
    return board
