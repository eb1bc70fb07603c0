"""The front page, and the list of games."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.rules.registry import rulebooks
from matches.models import Match, Seat


# Becoming a guest changes the CSRF token, so Back must not bring up the page as it was.
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    to_move = Seat.objects.filter(match__status=Match.Status.LIVE, side=F("match__turn"))
    your_turn = to_move.filter(user=request.user).count() if request.user.is_authenticated else 0
    return render(request, "pages/home.html", {"books": rulebooks(), "your_turn": your_turn})


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/rules.html", {"books": rulebooks()})
