"""The part of a team's sheet that comes from matches, which the teams app knows nothing of."""

from typing import Any

from django import template
from django.template import Context

from matches.queries.team_games import career_totals, has_private_games, history_page
from tabletop.queries.sheets import tallies_at_the_table
from teams.models import Team

register = template.Library()


@register.inclusion_tag("teams/parts/career.html", takes_context=True)
def career(context: Context, team: Team) -> dict[str, Any]:
    request = context["request"]
    page, games = history_page(team, request.user, request.GET.get("history"))
    return {
        "request": request,
        "team": team,
        "page": page,
        "games": games,
        "has_private_games": has_private_games(team, request.user),
        "totals": career_totals(team, request.user, tallies_at_the_table(team, request.user)),
    }
