"""The line that tells a player of their next table while they are on another page, such as the shop."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.access import SignedIn, require_login
from core.polling import not_modified
from events.access import event_of, require_event
from events.live import room_topic
from events.queries.rounds import Room
from leagues.access import Visitor, find_league, own_entry
from leagues.models import League
from leagues.queries.standings import version


@never_cache
@require_login
def next_game(request: SignedIn, pk: int) -> HttpResponse:
    league = require_event(find_league(request.user, pk)).league
    if unchanged := not_modified(request, version(league.season)):
        return unchanged
    context = next_game_context(request.user, league, request.GET.get("besides", ""))
    return render(request, "events/parts/next_game.html", context)


def next_game_context(user: Visitor, league: League, besides: str = "") -> dict[str, Any]:
    """Empty unless `user` is playing in an event. `besides` is the id of a fixture that the page already shows."""
    event, season = event_of(league), league.season
    entry = own_entry(user, season) if event and not season.finished else None
    if entry is None:
        return {}
    room = Room(season)
    seat = room.seat_of(entry)
    due = seat if seat and seat.fixture.unplayed else None
    is_shown = due and str(due.fixture.pk) == besides
    return {
        "event": event,
        "entry": entry,
        "room": room,
        "seat": None if is_shown else due,
        "this_seat": due if is_shown else None,
        "besides": besides if besides.isdecimal() else "",
        "topic": room_topic(league),
        "version": version(season),
    }
