"""A player's page, and blocking them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.pages import page_of
from matches.queries.blocks import blocked_players
from matches.queries.players import find_player
from players.queries.addresses import player_url
from players.queries.profile import profile_of
from players.services import blocks
from players.views.chart import rating_chart

TEAMS_PER_PAGE = 12


@never_cache
def player(request: HttpRequest, username: str) -> HttpResponse:
    found = find_player(username)
    profile = profile_of(found, request.user)
    own = request.user == found
    context = {
        "player": found,
        "profile": profile,
        "own": own,
        "page": page_of(request, profile.teams, TEAMS_PER_PAGE),
        "ratings": [(rating, rating_chart(rating.history)) for rating in profile.ratings],
        "league_ratings": [(*each, rating_chart(each.career.history)) for each in profile.league_ratings],
        "blocked_players": blocked_players(found) if own else [],
        "usual_game": profile.teams[0].team.game if profile.teams else "",
    }
    return render(request, "players/player.html", context)


@require_POST
@require_login
def block(request: SignedIn, username: str) -> HttpResponse:
    found = find_player(username)
    blocks.block(request.user, found)
    messages.success(request, f"You have blocked {found}. They are not told.")
    return redirect(player_url(found.username))


@require_POST
@require_login
def unblock(request: SignedIn, username: str) -> HttpResponse:
    found = find_player(username)
    blocks.unblock(request.user, found)
    messages.success(request, f"You have unblocked {found}.")
    from_own_list = "listed" in request.POST
    return redirect(player_url(request.user.username if from_own_list else found.username))
