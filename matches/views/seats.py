"""A match before its start: the invitation, joining, the loadout and getting ready."""

from hashlib import sha256

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from accounts.services.guests import player_for
from core.polling import not_modified
from core.refusals import Conflict, Forbidden, Refusal
from games.queries.boards import find_board
from games.rules.basics import SIDES
from matches.access import find_match
from matches.forms import JoinForm, ReadyForm
from matches.models import Match, Seat
from matches.queries.lists import is_on_hold
from matches.queries.teams import loadout_of, locker_for
from matches.services import seating
from matches.services.challenges import accept
from matches.views.loans import change_loan, loan_panel, loan_version
from teams.forms import LoadoutForm


@never_cache
def seat(request: HttpRequest, code: str) -> HttpResponse:
    """Posting to it says "ready", or changes what is borrowed."""
    match = find_match(code, request.user)
    if match.started_at:
        return redirect(match)
    book, user = match.rulebook, request.user
    mine = [seat for seat in match.seats.all() if user.pk and seat.user_id == user.pk]
    ready = bool(mine) and all(seat.ready for seat in mine)
    borrowing = "loan" in request.POST
    readying = request.method == "POST" and not borrowing
    loadouts = _loadout_forms(match, mine, request.POST if readying else None)
    refused = loan_refused = ""
    if borrowing:
        try:
            change_loan(request, match)
            return redirect(request.path)
        except Forbidden:
            raise
        except Refusal as refusal:
            loan_refused = refusal.detail
    elif readying and all(form.is_valid() for form in loadouts.values()):
        try:
            match = _get_ready(request, match, loadouts)
            return redirect(match if match.started_at else request.path)
        except Conflict as conflict:
            if conflict.code not in ("money_changed", "loan_changed"):
                raise
            # Shown here rather than after a redirect, so that the loadout stays as it was arranged.
            messages.error(request, conflict.detail)
    elif readying and ready:
        # The match may start at any moment, so the page goes back to what it would be played with.
        refused = " ".join(str(error) for form in loadouts.values() for error in form.non_field_errors())
        loadouts = _loadout_forms(match, mine, None)
    on_hold = match.staked and match.status == Match.Status.OPEN and is_on_hold(match)
    panel = loan_panel(match, mine)
    version = _version(match, loadouts, on_hold, loan_version(panel))
    if unchanged := not_modified(request, version):
        return unchanged
    context = {
        "match": match,
        "seats": {side: match.seat(side) for side in SIDES},
        "mine": mine,
        "ready": ready,
        "refused": refused,
        "panel": panel,
        "loan_version": loan_version(panel),
        "loan_refused": loan_refused,
        "on_hold": on_hold,
        "version": version,
        "starts_at_once": sum(seat.ready or seat in mine for seat in match.seats.all()) == len(SIDES),
        "loadouts": loadouts,
        "board": find_board(match.game, match.options[book.board_word]),
        "money_rules": book.armoury and (match.circuit or book.armoury),
        "invitation": settings.PUBLIC_URL + request.path
        if settings.PUBLIC_URL
        else request.build_absolute_uri(request.path),
        "only_this_computer": not settings.PUBLIC_URL and request.get_host().startswith(("localhost", "127.", "[::1]")),
        "join": JoinForm(user.pk, match) if match.is_open_to(user.pk) and not mine else None,
    }
    return render(request, "lobby/seat.html", context)


def _loadout_forms(match: Match, seats: list[Seat], data: QueryDict | None) -> dict[Seat, LoadoutForm]:
    lockers = {seat: locker_for(match, seat.team) for seat in seats if match.rulebook.armoury}
    return {seat: LoadoutForm(locker, data, loadout_of(seat, locker)) for seat, locker in lockers.items()}


def _get_ready(request: HttpRequest, match: Match, loadouts: dict[Seat, LoadoutForm]) -> Match:
    if not request.user.is_authenticated:
        raise Forbidden("not_a_player", "You have no seat in this match. If you have been signed out, sign in again.")
    form = ReadyForm(request.POST)
    if not form.is_valid():
        raise Refusal("malformed", "That form could not be read. Reload the page and try again.")
    carried = {seat.side: loadout.carried for seat, loadout in loadouts.items()}
    return seating.ready(request.user, match, carried, on_page=True, **form.cleaned_data)


def _version(match: Match, loadouts: dict[Seat, LoadoutForm], on_hold: bool, loan: str) -> str:
    """Money and gear change in the shop, which the match's revision knows nothing of."""
    money = [seat.team.money for seat in match.seats.all()]
    gear = [(list(form.fields), form.initial) for form in loadouts.values()]
    return sha256(repr((match.revision, on_hold, money, gear, loan)).encode()).hexdigest()[:16]


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code, request.user)
    form = JoinForm(request.user.pk, match, request.POST)
    if not form.is_valid():
        raise Refusal("not_your_team", str(form.errors["team"][0]))
    accept(player_for(request), match, form.cleaned_data["team"])
    return redirect("lobby:seat", code)


@require_POST
@require_login
def leave(request: SignedIn, code: str) -> HttpResponse:
    match = seating.leave(request.user, find_match(code, request.user))
    called_off = match.status == Match.Status.CANCELLED
    messages.success(request, f"{'The match is called off' if called_off else 'You have left'}, at no cost to anyone.")
    return redirect("lobby:index")
