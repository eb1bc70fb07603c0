"""The match page, for a match on this site or a record from anywhere. Its scripts do the rest, through the API."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from core.rate_limits import address, limit
from games.queries.art import drawn_art, uploaded_art
from games.rules.basics import SIDES
from games.rules.registry import rulebook
from matches.access import find_match
from matches.forms import RecordForm
from matches.models import LONGEST_MESSAGE, Seat
from matches.queries.dressing import dressed
from matches.queries.payloads import describe
from matches.queries.progress import ABANDONED_AFTER_DAYS
from matches.queries.setup_cache import cached_setup
from teams.queries.identity import mark_url


@require_safe
@never_cache
def detail(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code, request.user)
    if match.started_at is None:
        return redirect("lobby:seat", code)
    state = describe(match, request.user.pk)
    seats = list(match.seats.all())
    context = {
        "match": match,
        "state": msgspec.to_builtins(state | {"scenery": dressed(match.game, state["scenery"], seats)}),
        "seats": [_seat(seat) | state["seats"][seat.side] for seat in seats],
        "you": state["you"],
        "own_team": next((seat.team for seat in seats if seat.side in state["you"]), None),
        "two_people": len(state["you"]) == 1 and not any(seat.team.computer for seat in seats),
        "picks_shots": cached_setup(code).picks_shots,
        "abandoned_after": ABANDONED_AFTER_DAYS,
        "longest_message": LONGEST_MESSAGE,
        "routes": {"api": reverse("api-match-detail", args=[code]), "socket": f"/ws/matches/{code}/"},
        "seating": {
            "ids": [seat.pk for seat in seats],
            "awaited": any(seat.awaited for seat in seats if seat.side in state["you"]),
        },
    }
    template = "matches/slots/all.html" if "slots" in request.GET else "matches/detail.html"
    return render(request, template, context | skin_context(match.game))


@require_http_methods(["GET", "HEAD", "POST"])
def open_record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "matches/open_record.html", {"form": RecordForm()})
    limit("upload", address(request))
    form = RecordForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "matches/open_record.html", {"form": form})
    record = form.cleaned_data["record"]
    teams = {side: side.title() for side in SIDES} | (msgspec.json.decode(record["teams"]) or {})
    game = msgspec.json.decode(record["game"])
    scenery = dressed(game, msgspec.json.decode(record["scenery"]))
    context = {
        "record": _for_script(record | {"teams": teams, "scenery": scenery}),
        "seats": [{"side": side, "name": teams[side]} for side in SIDES],
        "steps_shown": msgspec.json.decode(record["next"]) - 1 if "next" in record else None,
    }
    return render(request, "matches/record.html", context | skin_context(game))


def _seat(seat: Seat) -> dict[str, Any]:
    team = seat.team
    return {"side": seat.side, "name": team.name, "mark": mark_url(team), "motto": team.shown_motto}


def _for_script(value: object) -> SafeString:
    """As Django's `json_script` escapes it, but without decoding megabytes of frames only to encode them again."""
    return SafeString(msgspec.json.encode(value).replace(b"<", rb"\u003C").decode())


def skin_context(game: str) -> dict[str, Any]:
    skin = {"folder": static(f"skins/{game}/"), "art": sorted(drawn_art(game)), "uploads": uploaded_art(game)}
    return {"rulebook": rulebook(game), "skin": skin}
