"""Where a player's page and a season's recap are."""

from django.urls import reverse

from leagues.models import Season
from matches.queries.players import name_in_address


def player_url(username: str, page: str = "player") -> str:
    return reverse(f"players:{page}", args=[name_in_address(username)])


def recap_url(season: Season) -> str:
    """It always names the season, so that a shared link still shows it after the next has begun."""
    return f"{reverse('players:recap', args=[season.league_id])}?season={season.number}"
