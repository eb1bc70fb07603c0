"""The pages that anyone who can see a league may read."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from core.addresses import shared_origin
from core.pages import page_of
from leagues.access import may_have_calendar
from leagues.models import Entry, Fixture, League, Round, Season
from leagues.queries.bracket import through, ties
from leagues.queries.calendar import calendar_feed
from leagues.queries.holdups import current_round
from leagues.queries.results import with_names
from leagues.queries.round_boards import board_for
from leagues.queries.seasons import seasons_with_champions
from leagues.queries.standings import Standings
from leagues.queries.terms import explain_tiebreaks, terms
from leagues.services.announcements import MOST_PINNED
from leagues.views.frame import Frame, league_frame, live
from matches.models import Match
from teams.models import Result

TEAMS_PER_PAGE, FIXTURES_PER_PAGE, LINES_PER_PAGE = 200, 120, 50


class Tie(NamedTuple):
    game: Fixture
    replays: int
    through: Entry | None


@live("detail")
def standings(request: HttpRequest, frame: Frame) -> HttpResponse:
    season, mine = frame.season, frame.mine
    standings = Standings(season)
    playing = season.fixtures.unplayed().for_display()
    context: dict[str, Any] = {
        "page": page_of(request, standings.rows, TEAMS_PER_PAGE),
        "begun": bool(standings.games or standings.byes or standings.adjustments),
        "annulled": standings.annulled,
        "champions": [entry for entry in standings.entries.values() if entry.champion],
        "qualifiers": standings.playoff_places(),
        "reserves": season.entries.filter(status=Entry.Status.PENDING),
        "tiebreaks": explain_tiebreaks(season, season.tiebreaks),
        "bracket": _bracket(season),
        "round": current_round(season),
        "in_play": playing.filter(match__status=Match.Status.LIVE)[:6],
        # The pinned ones come first.
        "announcements": [] if frame.query else frame.league.shown_announcements()[:MOST_PINNED],
        "recent": _results(season).filter(void=False)[:5],
    }
    if mine and mine.active and not season.finished:
        context["my_games"] = _next_games(playing.of(mine))
        context["reports"] = season.reports.filter(Q(blue=mine) | Q(red=mine)).select_related("blue__team", "red__team")
        rivals = (entry for entry in standings.entries.values() if entry.active and entry != mine)
        context["rivals"] = sorted((entry for entry in rivals if not entry.team.on_paper), key=str)
    return frame.render("leagues/standings.html", **context)


@live("fixtures")
def fixtures(request: HttpRequest, frame: Frame) -> HttpResponse:
    season = frame.season
    entries = list(season.entries.exclude(status=Entry.Status.PENDING).select_related("team"))
    team = _chosen(request, entries)
    rounds, current = list(season.rounds.all()), current_round(season)
    size = max(len(rounds) if team else FIXTURES_PER_PAGE * 2 // max(len(entries), 1), 1)
    page = page_of(request, rounds, size, default=rounds.index(current) // size + 1 if current in rounds else 1)
    shown = season.fixtures.for_display().filter(round__in=page.object_list)
    games: dict[int | None, list[Fixture]] = {round.pk: [] for round in page}
    for fixture in sorted(shown.of(team) if team else shown, key=lambda fixture: fixture.bye):
        games[fixture.round_id].append(fixture)
    return frame.render(
        "leagues/fixtures.html",
        page=page,
        rounds=[(round, round.board and board_for(season, round), games[round.pk]) for round in page],
        current=current,
        entries=entries,
        team=team,
        feed=_feed_address(request, season.league, team),
    )


@live("bracket")
def bracket(request: HttpRequest, frame: Frame) -> HttpResponse:
    return frame.render("leagues/bracket.html", bracket=_bracket(frame.season))


@live("results")
def results(request: HttpRequest, frame: Frame) -> HttpResponse:
    found = _results(frame.season).prefetch_related("corrections")
    return frame.render("leagues/results.html", page=page_of(request, found, LINES_PER_PAGE))


@live("log")
def log(request: HttpRequest, frame: Frame) -> HttpResponse:
    lines = frame.season.log.select_related("by", "about", "act").defer("act__record")
    return frame.render("leagues/log.html", page=page_of(request, lines, LINES_PER_PAGE))


def about(request: HttpRequest, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "about")
    league, season = frame.league, frame.season
    return frame.render(
        "leagues/about.html",
        terms=terms(season),
        board=season.options[league.rulebook.board_word],
        tiebreaks=explain_tiebreaks(season, season.tiebreaks),
        seasons=seasons_with_champions(league),
        feed=_feed_address(request, league),
    )


def calendar(request: HttpRequest, key: str) -> HttpResponse:
    league = get_object_or_404(League, feed_key=key, hidden=False)
    season = league.season
    team = _chosen(request, list(season.entries.select_related("team")))
    feed = calendar_feed(season, request.build_absolute_uri(league.get_absolute_url()), team)
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


def _next_games(fixtures: QuerySet[Fixture]) -> list[Fixture]:
    """A team's next game, and any later one that either side has already set up."""
    return [fixture for place, fixture in enumerate(fixtures) if not place or fixture.match]


def _chosen(request: HttpRequest, entries: list[Entry]) -> Entry | None:
    return next((entry for entry in entries if str(entry.pk) == request.GET.get("team")), None)


def _feed_address(request: HttpRequest, league: League, team: Entry | None = None) -> str:
    if not may_have_calendar(request.user, league):
        return ""
    address = shared_origin(request).url + reverse("leagues:calendar", args=[league.feed_key])
    return f"{address}?team={team.pk}" if team else address


def _results(season: Season) -> QuerySet[Result]:
    found = with_names(season.circuit.results.all()).select_related("blue", "red", "match", "fixture__round")
    return found.defer("match__state", "match__undo").order_by("-pk")


def _bracket(season: Season) -> list[tuple[Round, list[Tie]]]:
    return [
        (round, [Tie(legs[-1], len(legs) - 1, through(legs).entry) for legs in round_ties])
        for round, round_ties in ties(season).items()
    ]
