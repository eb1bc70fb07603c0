"""The cross-table, the money chart and the ratings."""

from django.http import HttpRequest, HttpResponse

from core.pages import page_of
from leagues.queries import statistics
from leagues.queries.standings import Standings
from leagues.views.chart import MARKERS, money_chart
from leagues.views.frame import Frame, league_frame, live

GRID_SIZE, MOST_IN_A_CELL, RATINGS_PER_PAGE = 32, 4, 200


@live("cross_table")
def cross_table(request: HttpRequest, frame: Frame) -> HttpResponse:
    standings = Standings(frame.season)
    page = page_of(request, standings.rows, GRID_SIZE)
    met = statistics.meetings(standings, list(page))
    # A field too large for a square shows each team's games in order, as a Swiss wall chart does.
    if page.has_other_pages():
        places = {row.entry.pk: row for row in standings.rows}
        lists = [(row, [(places[other], mark) for other, mark in row.line.games()][-20:]) for row in page]
        return frame.render("leagues/cross_table.html", page=page, lists=lists)
    grid = [(row, [(other, met[row.entry.pk][other.entry.pk]) for other in page]) for row in page]
    return frame.render("leagues/cross_table.html", page=page, grid=grid, most=MOST_IN_A_CELL)


def money(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "cross_table")
    standings = Standings(frame.season)
    entries = [row.entry for row in standings.rows]
    wanted = set(request.GET.getlist("team"))
    chosen = ([entry for entry in entries if str(entry.pk) in wanted] or entries)[: len(MARKERS)]
    history = statistics.money_history(standings)
    chart = money_chart([(entry, history[entry.pk]) for entry in chosen])
    return frame.render("leagues/money.html", chart=chart, entries=entries, chosen=chosen, most=len(MARKERS))


def ratings(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "cross_table")
    standings = Standings(frame.season)
    rows = [(standings.entries[rating.entry], rating) for rating in statistics.ratings(standings) if rating.games]
    return frame.render("leagues/ratings.html", page=page_of(request, rows, RATINGS_PER_PAGE))
