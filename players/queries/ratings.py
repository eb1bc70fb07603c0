"""Each player's rating in each game, across every season. It is the same for all readers, so it omits private leagues.

No rating is stored. All of a game's are replayed from its results and cached under a digest of those results, so
they follow a correction, a void, a team's new owner and a league's change of privacy without being told.
"""

from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import BigIntegerField, Case, Count, F, Max, QuerySet, Sum, When

from accounts.models import User
from games.rules.registry import rulebooks
from games.rules.rulebook import Rulebook
from players.maths import elo
from players.queries.results import known_results
from teams.access import NOBODY
from teams.models import Correction, Result

KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Rating:
    rulebook: Rulebook
    # The rating after each game, oldest first.
    history: list[int]

    @property
    def rating(self) -> int:
        return self.history[-1]

    @property
    def games(self) -> int:
        return len(self.history)

    @property
    def best(self) -> int:
        return max(self.history)

    @property
    def provisional(self) -> bool:
        return self.games < elo.SETTLED_AFTER


def ratings_of(player: User) -> list[Rating]:
    """One for each game in which they have a rated result."""
    games = set(player.teams.values_list("game", flat=True))
    histories = [(book, _histories(book.slug).get(player.pk)) for book in rulebooks() if book.slug in games]
    return [Rating(book, history) for book, history in histories if history]


def _rated_results(game: str) -> QuerySet[Result]:
    """A forfeit says nothing of skill, and a guest costs nothing to make and beat."""
    played = known_results(NOBODY).filter(blue__game=game, winner__in=elo.BLUE_SCORES).exclude(kind=Result.Kind.FORFEIT)
    between_accounts = played.filter(blue__owner__is_guest=False, red__owner__is_guest=False)
    return between_accounts.filter(blue__computer="", red__computer="").exclude(blue__owner=F("red__owner"))


def _histories(game: str) -> dict[int, list[int]]:
    results = _rated_results(game)
    # One key for each game, so that older ratings do not pile up in the cache.
    key, digest = f"player-ratings-{game}", _digest(results)
    kept_digest, histories = cache.get(key, (None, {}))
    if kept_digest != digest:
        games = results.order_by("played_at", "pk").values_list("blue__owner", "red__owner", "winner")
        histories = elo.histories(games)
        cache.set(key, (digest, histories), KEPT_SECONDS)
    return histories


def _digest(results: QuerySet[Result]) -> str:
    """The database adds these up by itself, so no row reaches Python."""
    weights: dict[str, Case | F] = {
        "verdicts": Case(When(winner="blue", then=3), When(winner="red", then=2), default=1),
        "blue_players": F("blue__owner"),
        "red_players": F("red__owner"),
    }
    weighted = {name: Sum(F("pk") * weight, output_field=BigIntegerField()) for name, weight in weights.items()}
    sums = results.aggregate(Count("pk"), Max("played_at"), **weighted)
    # Two corrections could cancel out in a sum.
    return repr((sums, Correction.objects.aggregate(Max("pk"))))
