"""The Open Graph tags of whichever page is being drawn."""

from typing import Any

from django import template
from django.conf import settings
from django.template import Context

from accounts.templatetags.this_site import current_site
from leagues.models import League
from players.pictures.backdrop import HEIGHT, WIDTH
from players.queries import unfurls

register = template.Library()


@register.inclusion_tag("players/parts/unfurl.html", takes_context=True)
def unfurl(context: Context) -> dict[str, Any]:
    # The page for a server error is drawn with no request, and an address that matches nothing has no view.
    request = context.get("request")
    page = getattr(request, "resolver_match", None)
    found = page and _unfurl_of(page.view_name, context)
    if not (request and found):
        return {}
    # Whoever reads the tags has just reached the site at this address.
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return {
        "unfurl": found,
        "site_name": current_site(context).name,
        "page": origin + (found.page or request.get_full_path()),
        "picture": origin + found.picture,
        "width": WIDTH,
        "height": HEIGHT,
    }


def _unfurl_of(view: str, context: Context) -> unfurls.Unfurl | None:
    """A refusal is drawn under its view's name too, but without the view's subject."""
    if view == "players:player" and "player" in context:
        return unfurls.player_unfurl(context["player"])
    if view == "teams:sheet" and "team" in context:
        return unfurls.team_unfurl(context["team"])
    if view in ("lobby:seat", "matches:detail") and "match" in context:
        return unfurls.match_unfurl(context["match"])
    league, season = context.get("league"), context.get("season")
    if not (isinstance(league, League) and season):
        return None
    return unfurls.recap_unfurl(league, season) if view == "players:recap" else unfurls.league_unfurl(league, season)
