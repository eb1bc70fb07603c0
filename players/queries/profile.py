"""All that one reader may know of a player. The page and the API both show this."""

from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import User
from leagues.access import own_leagues
from leagues.models import Entry, League
from matches.models import Match
from matches.queries.blocks import has_blocked
from matches.queries.invitations import challenges_between
from players.queries.all_time import Career, all_time_table
from players.queries.honours import WonAward, awards_of, titles_of
from players.queries.ratings import Rating, ratings_of
from players.queries.rivalry import Rivalry, rivalry
from players.queries.teams import TeamRow, teams_of
from teams.access import Visitor

MOST_LEAGUE_RATINGS = 5


class LeagueRating(NamedTuple):
    league: League
    career: Career


@dataclass
class Profile:
    player: User
    teams: list[TeamRow]
    titles: list[Entry]
    awards: list[WonAward]
    ratings: list[Rating]
    league_ratings: list[LeagueRating]
    # These are about the reader and the player, so they are empty for a visitor and on one's own page.
    rivalry: Rivalry | None
    blocked: bool
    sent: list[Match]
    received: list[Match]


def profile_of(player: User, visitor: Visitor) -> Profile:
    reader = visitor if isinstance(visitor, User) and visitor != player else None
    return Profile(
        player,
        teams=teams_of(player, visitor),
        titles=list(titles_of(player, visitor)),
        awards=awards_of(player, visitor),
        ratings=ratings_of(player),
        league_ratings=_private_ratings(player, visitor),
        rivalry=rivalry(reader, player) if reader else None,
        blocked=has_blocked(visitor.pk, player.pk),
        sent=list(challenges_between(reader, player)) if reader else [],
        received=list(challenges_between(player, reader)) if reader else [],
    )


def _private_ratings(player: User, visitor: Visitor) -> list[LeagueRating]:
    """The site's ratings leave private leagues out, so their members are shown each league's own."""
    entered = Entry.objects.filter(team__owner=player).values("season__league")
    leagues = own_leagues(visitor).filter(public=False, pk__in=entered)[:MOST_LEAGUE_RATINGS]
    return [
        LeagueRating(league, career)
        for league in leagues
        for career in all_time_table(league)
        if career.player == player and career.history
    ]
