"""What the all-time table, a recap and a player's awards need of one season. It is cached until the season changes."""

from typing import NamedTuple, cast

from django.core.cache import cache

from leagues.maths.games import Game
from leagues.maths.standings import Line
from leagues.models import Season
from leagues.queries.standings import Standings, version
from players.maths.awards import Award, awards
from players.maths.elo import BLUE_SCORES

KEPT_SECONDS = 24 * 3600


class Summary(NamedTuple):
    """Teams are known by their entry's id, so that no name or owner goes stale in the cache."""

    lines: list[Line]
    # In the order played, with the play-offs and without forfeits or annulled games.
    played: list[Game]
    awards: list[Award]


def summary_of(season: Season) -> Summary:
    # A finished season's teams play on elsewhere, which `version` would take for a change.
    moment = f"{season.pk}.{season.revision}" if season.finished else version(season)
    key = f"season-summary-{season.league.feed_key}-{moment}"
    return cast(Summary, cache.get_or_set(key, lambda: _summarise(season), KEPT_SECONDS))


def _summarise(season: Season) -> Summary:
    standings = Standings(season)
    ranks = {line.entry: line.rank for line in standings.lines}
    games = standings.as_games(season.circuit.results.order_by("played_at", "pk"))
    fought = [game for game in games if not game.forfeit and game.winner in BLUE_SCORES]
    played = [game for game in fought if game.blue in ranks and game.red in ranks]
    return Summary(standings.lines, played, awards(played, ranks))
