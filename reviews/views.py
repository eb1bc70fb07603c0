"""The review's page. Its scripts ask the API for the review, and draw it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.services.guests import player_for
from core.refusals import Refusal
from matches.queries.results import standing_winner
from matches.queries.setup_cache import cached_setup
from matches.views.match import skin_context
from reviews.access import find_reviewable
from reviews.forms import PlayFromForm
from reviews.services.playing_on import play_from_here


@require_safe
@never_cache
def detail(request: HttpRequest, code: str) -> HttpResponse:
    match = find_reviewable(code, request.user)
    seats = list(match.seats.all())
    own = [seat.side for seat in seats if seat.user_id and seat.user_id == request.user.pk]
    context = {
        "match": match,
        "seats": seats,
        "outcome": cached_setup(code).game.load(match.state).outcome,
        "corrected": standing_winner(match) != match.winner,
        "level": next((seat.team.computer for seat in seats if seat.team.computer), "normal"),
        "page": {
            "api": reverse("api-match-detail", args=[code]),
            "replay": match.get_absolute_url(),
            "you": own[0] if len(own) == 1 else None,
        },
    }
    return render(request, "reviews/detail.html", context | skin_context(match.game))


@require_POST
def play(request: HttpRequest, code: str) -> HttpResponse:
    match, form = find_reviewable(code, request.user), PlayFromForm(request.POST)
    if not form.is_valid():
        raise Refusal("malformed", "Choose a position, a side and a level for the computer.")
    return redirect(play_from_here(player_for(request), match, **form.cleaned_data))
