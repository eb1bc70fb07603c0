"""Ratings by OpenSkill's Plackett-Luce model, scaled so that a newcomer has 1500."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import PlackettLuce

from leagues.maths.games import Game

SCALE = 60
RANKS: dict[str, list[float]] = {"blue": [1, 2], "red": [2, 1], "draw": [1, 1]}


class Rating(NamedTuple):
    entry: int
    rating: int
    # One standard deviation, which shrinks as the team plays.
    uncertainty: int
    games: int


def rate(teams: Iterable[int], games: Iterable[Game]) -> list[Rating]:
    """Best first, and teams yet to play last. A forfeit says nothing about skill, so it is left out."""
    model = PlackettLuce(sigma=25 / 6, beta=25 / 12)
    skills = {team: model.rating() for team in teams}
    played: Counter[int] = Counter()
    for game in games:
        if not game.forfeit and game.winner in RANKS:
            sides = [[skills[game.blue]], [skills[game.red]]]
            [skills[game.blue]], [skills[game.red]] = model.rate(sides, ranks=list(RANKS[game.winner]))
            played.update(game[:2])
    ratings = (Rating(team, round(s.mu * SCALE), round(s.sigma * SCALE), played[team]) for team, s in skills.items())
    return sorted(ratings, key=lambda rating: (not rating.games, -rating.rating))
