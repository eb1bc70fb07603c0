"""A match before its start: the invitation, joining, the loadout and getting ready."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from accounts.services.guests import player_for
from core.refusals import Forbidden, Refusal
from games.queries.boards import find_board
from games.rules.basics import SIDES
from matches.access import find_match
from matches.forms import JoinForm
from matches.models import Match
from matches.queries.teams import locker_for
from matches.services import seating
from matches.services.challenges import accept
from teams.forms import LoadoutForm


@never_cache
def seat(request: HttpRequest, code: str) -> HttpResponse:
    """Posting to it says "ready"."""
    match = find_match(code)
    if match.started_at:
        return redirect(match)
    book, user = match.rulebook, request.user
    mine = [seat for seat in match.seats.all() if user.pk and seat.user_id == user.pk]
    data = request.POST if request.method == "POST" else None
    loadouts = {seat: LoadoutForm(locker_for(match, seat.team), data) for seat in mine if book.armoury}
    if data is not None and all(form.is_valid() for form in loadouts.values()):
        if not user.is_authenticated:
            raise Forbidden("not_a_player", "You have no seat in this match.")
        carried = {seat.side: form.carried for seat, form in loadouts.items()}
        match = seating.ready(user, match, carried, request.POST.get("seed", ""))
        return redirect(match if match.started_at else request.path)
    context = {
        "match": match,
        "seats": {side: match.seat(side) for side in SIDES},
        "mine": mine,
        "ready": bool(mine) and all(seat.ready for seat in mine),
        "starts_at_once": sum(seat.ready or seat in mine for seat in match.seats.all()) == len(SIDES),
        "loadouts": loadouts,
        "board": find_board(match.game, match.options[book.board_word]),
        "money_rules": book.armoury and (match.circuit or book.armoury),
        "invitation": settings.PUBLIC_URL + request.path
        if settings.PUBLIC_URL
        else request.build_absolute_uri(request.path),
        "only_this_computer": not settings.PUBLIC_URL and request.get_host().startswith(("localhost", "127.", "[::1]")),
        "join": JoinForm(user.pk, match) if match.status == Match.Status.OPEN and not mine else None,
    }
    return render(request, "lobby/seat.html", context)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code)
    form = JoinForm(request.user.pk, match, request.POST)
    if not form.is_valid():
        raise Refusal("not_your_team", str(form.errors["team"][0]))
    accept(player_for(request), match, form.cleaned_data["team"])
    return redirect("lobby:seat", code)


@require_POST
@require_login
def leave(request: SignedIn, code: str) -> HttpResponse:
    match = seating.leave(request.user, find_match(code))
    called_off = match.status == Match.Status.CANCELLED
    messages.success(request, f"{'The match is called off' if called_off else 'You have left'}, at no cost to anyone.")
    return redirect("lobby:index")
