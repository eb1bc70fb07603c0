"""An event's own page, which is all that a player or the organiser needs on the day."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedIn, require_account
from accounts.models import User
from accounts.services.guests import player_for
from core.addresses import shared_origin
from core.forms import refusals_on
from core.pages import posted
from core.polling import not_modified
from core.refusals import Missing
from events.access import door_path, require_event
from events.forms import MinutesForm, NewEventForm, TeamForm
from events.live import room_topic
from events.queries.attendance import Attendee, attendees
from events.queries.rounds import Room
from events.services import attendance, create
from leagues.access import find_league, has_left, league_invited_to, own_entry, visible_leagues
from leagues.models import League, Season
from leagues.queries.acts import acts_of
from leagues.queries.standings import Standings, version
from leagues.views.frame import Frame


@require_account
def new(request: SignedIn) -> HttpResponse:
    form = NewEventForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect(create.create_event(request.user, **form.settings()))
    return render(request, "events/new.html", {"form": form})


def event(request: HttpRequest, pk: int) -> HttpResponse:
    return _page(request, find_league(request.user, pk))


def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Where a private event's QR code leads."""
    league = league_invited_to(key)
    if league is None:
        raise Missing("no_such_invitation", "This code no longer works. Ask the organiser for the new one.")
    if own_entry(request.user, league.season):
        return redirect(require_event(league))
    return _page(request, league, key)


def _page(request: HttpRequest, league: League, key: str = "") -> HttpResponse:
    found, season = require_event(league), league.season
    frame = Frame(request, league, season, season, "event", version(season))
    if unchanged := not_modified(request, frame.version):
        return unchanged
    form = TeamForm(season, posted(request, "join"))
    if form.is_bound and frame.mine:
        messages.info(request, f"You have already joined, as {frame.mine}.")
        return redirect(found)
    if form.is_valid():
        with refusals_on(form):
            attendance.join(player_for(request), season, invitation=key, **form.cleaned_data)
            return redirect(found)
    room, people, standings = Room(season), attendees(season), Standings(season)
    left = isinstance(request.user, User) and not frame.mine and has_left(request.user, season)
    response = frame.render(
        "events/event.html",
        event=found,
        topics=room_topic(league, key),
        room=room,
        attendees=people,
        here=sum(each.state == "here" for each in people),
        my_state=next((each.state for each in people if each.entry == frame.mine), "left" if left else ""),
        my_seat=frame.mine and room.seat_of(frame.mine),
        form=form if season.takes_entries and not (frame.mine or left) else None,
        rows=standings.rows if standings.games and season.format != Season.Format.KNOCKOUT else [],
        champions=[each.entry for each in people if each.entry.champion],
        member=not key or visible_leagues(request.user).filter(pk=league.pk).exists(),
        **(_for_the_organiser(frame, room, people) if frame.organiser else {}),
    )
    # A copy that Back took from the cache would count down from an old time.
    response["Cache-Control"] = "private, no-store"
    return response


def _for_the_organiser(frame: Frame, room: Room, people: list[Attendee]) -> dict[str, Any]:
    origin = shared_origin(frame.request)
    reported = [seat.fixture.report for seat in room.unfinished if seat.fixture.state == "reported"]
    return {
        "origin": origin,
        "door": f"{origin.url}{door_path(frame.request.user, frame.league)}",
        "undisputed": reported,
        "expected": [each.entry for each in people if each.state == "expected"],
        "to_let_in": any(each.state == "waiting" for each in people),
        "walk_in": TeamForm(frame.season, None, prefix="walk"),
        "minutes": MinutesForm(initial={"round_minutes": require_event(frame.league).round_minutes}),
        "last_act": acts_of(frame.league).filter(line__season=frame.season, taken_back=False).first(),
    }
