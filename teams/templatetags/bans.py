from django import template

from games.rules.basics import Json
from teams.models import Team
from teams.queries.bans import banned_weapons

register = template.Library()


@register.inclusion_tag("teams/parts/banned_gear.html")
def banned_gear(team: Team, shop_link: bool = True) -> Json:
    """Tells a team's player what the league has banned of its gear. It draws nothing if there is none."""
    bans = banned_weapons(team)
    items = list(team.owned().filter(weapon__slug__in=bans)) if bans else []
    names, refund = sorted({item.weapon.name for item in items}), sum(item.price_paid for item in items)
    return {"team": team, "names": names, "refund": refund, "shop_link": shop_link}
