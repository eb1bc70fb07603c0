"""The way from a league's pages to a fixture's status sheet."""

from typing import Any

from django import template
from django.template import Context

from leagues.access import is_organiser, plays_for
from leagues.models import Fixture, League
from tabletop.queries.rules import sheet_class
from tabletop.queries.sheets import sheet_of

register = template.Library()


@register.inclusion_tag("tabletop/link.html", takes_context=True)
def table_link(context: Context, fixture: Fixture, classes: str = "") -> dict[str, Any]:
    """A button for the fixture's players and organisers. It draws nothing if there is no sheet to open."""
    user, league = context["request"].user, fixture.season.league
    involved = plays_for(user, fixture.blue) or plays_for(user, fixture.red) or is_organiser(user, league)
    if not (involved and sheet_class(league.game)):
        return {}
    playable = fixture.state in ("to_play", "preparing") and not any(entry.team.computer for entry in fixture.sides())
    return {
        "fixture": fixture,
        "sheet": sheet_of(fixture),
        "playable": playable and not fixture.season.finished,
        "classes": classes,
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("tabletop/challenge_link.html")
def challenge_link(league: League) -> dict[str, Any]:
    """For a player in an open season, who has no fixture from which to open a sheet."""
    return {"league": league, "offered": sheet_class(league.game) is not None}
