"""A league's all-time table, and a season's recap."""

from django.http import HttpRequest, HttpResponse

from core.addresses import shared_origin
from core.pages import page_of
from leagues.queries.seasons import seasons_with_champions
from leagues.views.frame import league_frame
from players.queries.addresses import recap_url
from players.queries.all_time import all_time_table
from players.queries.recap import recap_of

CAREERS_PER_PAGE = 100
LONGEST_ROAD = 12
PLACES_SHOWN = 12


def all_time(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "cross_table")
    page = page_of(request, all_time_table(frame.league), CAREERS_PER_PAGE)
    return frame.render("players/all_time.html", page=page, seasons=seasons_with_champions(frame.league))


def recap(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "cross_table")
    story = recap_of(frame.season)
    return frame.render(
        "players/recap.html",
        recap=story,
        road=story.road[-LONGEST_ROAD:],
        places=story.places[:PLACES_SHOWN],
        link=shared_origin(request).url + recap_url(frame.season),
    )
