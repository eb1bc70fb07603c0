"""The screen for the room, which any league can show, and an event's poster."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.access import SignedIn, require_login
from core.addresses import shared_origin
from core.polling import not_modified
from events.access import door_path, event_of, require_event
from events.live import room_topic
from events.queries.attendance import attendees
from events.queries.rounds import Room
from events.queries.screen import MOST_ROWS, NARROW_BRACKET, WIDE_BRACKET, bracket_pages, pages
from leagues.access import find_league, is_welcome
from leagues.models import Season
from leagues.queries.standings import Standings, version
from leagues.views.frame import Frame, desk_frame


@never_cache
def screen(request: HttpRequest, pk: int) -> HttpResponse:
    """With `?invitation=`, a private league can be shown on a computer where nobody is signed in."""
    key = request.GET.get("invitation", "")
    league = find_league(request.user, pk, key)
    season = league.season
    frame = Frame(request, league, season, season, "screen", version(season))
    if unchanged := not_modified(request, frame.version):
        return unchanged
    room, standings, origin = Room(season), Standings(season), shared_origin(request)
    event = event_of(league)
    door = door_path(request.user, league, is_welcome(league, key)) if event and season.takes_entries else None
    has_table = season.format != Season.Format.KNOCKOUT
    gathering = season.stage == Season.Stage.ENTRIES
    people = [each for each in attendees(season) if each.state != "left"] if gathering else []
    return frame.render(
        "events/screen.html",
        event=event,
        topics=room_topic(league, key),
        room=room,
        origin=origin,
        door=door and origin.url + door,
        gathering=gathering,
        here=sum(each.state == "here" for each in people),
        people_pages=pages(people, 2 * MOST_ROWS),
        pairing_pages=pages(room.seatings),
        bracket_pages=bracket_pages(room, NARROW_BRACKET if has_table else WIDE_BRACKET),
        table_pages=pages(standings.rows) if has_table and not gathering else [],
        qualifiers=standings.playoff_places(),
        champions=[entry for entry in standings.entries.values() if entry.champion],
    )


@never_cache
@require_login
def poster(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    event, origin = require_event(frame.league), shared_origin(request)
    door = f"{origin.url}{door_path(request.user, frame.league)}"
    return frame.render("events/poster.html", event=event, origin=origin, door=door)
