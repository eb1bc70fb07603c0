"""Links to players and recaps, and a team's titles, for any app's templates."""

from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html

from accounts.models import User
from players.queries import addresses
from players.queries.honours import team_titles
from teams.models import Team

register = template.Library()
register.filter(addresses.recap_url)


@register.filter
def player_url(player: User, page: str = "player") -> str:
    return addresses.player_url(player.username, page)


@register.filter
def player_link(player: User | str | None) -> str:
    """From a user or a username. A closed account has no page, so its name is left plain."""
    if isinstance(player, str):
        player = User.objects.filter(username=player).first()
    if not player:
        return ""
    if not player.is_active:
        return player.username
    return format_html('<a class="player" href="{}"><bdi>{}</bdi></a>', player_url(player), player.username)


@register.inclusion_tag("players/parts/team_titles.html", takes_context=True)
def titles(context: Context, team: Team) -> dict[str, Any]:
    return {"titles": team_titles(team, context["request"].user)}
