"""The pictures that links unfurl with. Each is found as a stranger would find it, whoever is signed in."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from accounts.models.site import DEFAULT_NAME
from accounts.queries.site import site_settings
from core.rate_limits import address, limit
from core.refusals import Missing
from leagues.access import find_league, find_season
from matches.access import find_match
from matches.queries.players import find_player
from players.pictures.card import Card, Words
from players.pictures.drawing import draw_png
from players.queries import cards
from players.queries.unfurls import is_public
from teams.access import NOBODY
from teams.models import Team

KEPT_SECONDS = 3600


def picture(find_card: Callable[..., Card]) -> Callable[..., HttpResponse]:
    """The card is looked up every time and only its drawing is cached, so one that turns private is gone at once."""

    @require_safe
    @wraps(find_card)
    def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        limit("picture", address(request))
        card = find_card(request, **kwargs)._replace(site=Words(site_settings().name, DEFAULT_NAME))
        digest = sha256(repr(card).encode()).hexdigest()[:32]
        response = get_conditional_response(request, f'"{digest}"')
        if response is None:
            response = HttpResponse(_png(card, digest), "image/png")
        response["ETag"], response["Cache-Control"] = f'"{digest}"', "no-cache"
        return response

    return view


def _png(card: Card, digest: str) -> bytes:
    key = f"picture-{digest}"
    png: bytes | None = cache.get(key)
    if png is None:
        limit("drawing", "site")
        png = draw_png(card)
        cache.set(key, png, KEPT_SECONDS)
    return png


@picture
def league(request: HttpRequest, pk: int) -> Card:
    return cards.league_card(find_season(find_league(NOBODY, pk), request.GET.get("season")))


@picture
def recap(request: HttpRequest, pk: int) -> Card:
    return cards.recap_card(find_season(find_league(NOBODY, pk), request.GET.get("season")))


@picture
def team(request: HttpRequest, pk: int) -> Card:
    found = Team.objects.select_related("owner").filter(pk=pk).first()
    if found is None or not is_public(found):
        raise Missing("not_found", "There is no picture of such a team.")
    return cards.team_card(found)


@picture
def match(request: HttpRequest, code: str) -> Card:
    return cards.match_card(find_match(code, NOBODY))


@picture
def player(request: HttpRequest, username: str) -> Card:
    return cards.player_card(find_player(username))
