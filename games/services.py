"""Saving the boards that users draw. The editable tables change through `games.tables.editing`."""

import secrets

from django.utils.text import slugify

from accounts.models import User
from core.names import clean_name
from core.rate_limits import limit
from games import models
from games.rules.basics import Json
from games.rules.registry import rulebook
from games.tables.current import current_tables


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
