"""Elo ratings. Every game moves the two ratings by the same amount, so a long history replays in a moment."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

Player = TypeVar("Player", bound=Hashable)

START = 1500
# The most that one game can move a rating.
K = 32
# A rating from fewer games than this says little.
SETTLED_AFTER = 10
BLUE_SCORES = {"blue": 1.0, "draw": 0.5, "red": 0.0}


def histories(games: Iterable[tuple[Player, Player, str]]) -> dict[Player, list[int]]:
    """Each player's rating after each of their games. A game is Blue's player, Red's and the winner."""
    ratings: dict[Player, float] = defaultdict(lambda: START)
    found: dict[Player, list[int]] = defaultdict(list)
    for blue, red, winner in games:
        expected = 1 / (1 + 10 ** ((ratings[red] - ratings[blue]) / 400))
        change = K * (BLUE_SCORES[winner] - expected)
        ratings[blue] += change
        ratings[red] -= change
        found[blue].append(round(ratings[blue]))
        found[red].append(round(ratings[red]))
    return dict(found)
