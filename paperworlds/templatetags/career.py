"""The part of a team's sheet that comes from matches, which the teams app knows nothing of."""

from typing import Any

from django import template
from django.template import Context

from matches.lobby.history import history_page
from matches.queries import career_totals
from teams.models import Team

register = template.Library()


@register.inclusion_tag("teams/_career.html", takes_context=True)
def career(context: Context, team: Team) -> dict[str, Any]:
    request = context["request"]
    page, games = history_page(team, request.user.pk, request.GET.get("history"))
    return {"request": request, "team": team, "page": page, "games": games, "totals": career_totals(team)}
