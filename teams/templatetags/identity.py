"""A team's crest, and its counters' faces and names."""

from django import template
from django.template import Context

from games.boards.pictures import artist_of
from games.rules.rulebook import Nameable
from games.templatetags.art import own_art, portrait
from teams.access import team_to_show
from teams.models import Team
from teams.queries.identity import mark_url, named_counters

register = template.Library()
register.filter(mark_url)
register.filter(named_counters)


@register.simple_tag(takes_context=True)
def counter_face(context: Context, team: Team, counter: Nameable) -> str:
    """Empty if nobody has drawn it."""
    if team.roster:
        return portrait(context, team.game, team.roster, int(counter.key))
    return own_art(context, team.game, artist_of(team.game).counter_art(counter.key))


@register.simple_tag(takes_context=True)
def team_numbered(context: Context, pk: str) -> Team | None:
    """The team that a printable kit was asked for, if any."""
    return team_to_show(context["request"].user, int(pk)) if pk else None


@register.simple_tag
def own_name(team: Team | None, *key: object) -> str:
    """The player's name for a counter, whose key may be given in parts."""
    return team.counter_names.get("-".join(map(str, key)), "") if team else ""
