"""Finding a game by the name in an address."""

from django.http import Http404

from games.rules.registry import GAMES, rulebook
from games.rules.rulebook import Rulebook


def book_or_404(game: str) -> Rulebook:
    if game not in GAMES:
        raise Http404
    return rulebook(game)
