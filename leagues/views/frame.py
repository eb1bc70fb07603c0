"""What `leagues/frame.html` needs, and what the pages inside it share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from leagues.access import find_league, find_season, is_organiser, own_entry, require_organiser
from leagues.models import Entry, League, Season
from leagues.queries.standings import version

Context = dict[str, Any]


def frame(request: HttpRequest, pk: int, tab: str = "", season: Season | None = None) -> Context:
    """`tab` is the URL name of the tab to mark. The season is the one that `?season=` names, unless given."""
    league = find_league(request.user, pk)
    latest = league.season
    season = season or (find_season(league, request.GET["season"]) if "season" in request.GET else latest)
    organiser = is_organiser(request.user, league)
    query = "" if season == latest else f"?season={season.number}"
    kinds = set(season.rounds.values_list("knockout", flat=True))
    tabs = {
        "detail": "Bracket" if season.format == Season.Format.KNOCKOUT and kinds else "Table",
        "fixtures": bool(kinds) and "Fixtures",
        "bracket": True in kinds and season.format != Season.Format.KNOCKOUT and "Play-offs",
        "results": "Results",
        "cross_table": "Statistics",
        "log": "Log",
        "about": "About",
        "files": "Files",
        "desk": organiser and not query and "Organiser’s desk",
    }
    return {
        "league": league,
        "season": season,
        "latest": latest,
        "query": query,
        "organiser": organiser,
        "mine": own_entry(request.user, season),
        "has_money": league.rulebook.armoury is not None,
        "to_answer": season.reports.count() + season.entries.filter(status=Entry.Status.PENDING).count()
        if organiser
        else 0,
        "tab": tab,
        "tabs": [(name, label, reverse(f"leagues:{name}", args=[pk]) + query) for name, label in tabs.items() if label],
    }


def desk_frame(request: HttpRequest, pk: int) -> Context:
    """The frame of an organiser's page, which is always about the latest season."""
    league = organised_league(request, pk)
    context = frame(request, pk, "desk", league.season)
    context["waiting"] = context["season"].entries.filter(status=Entry.Status.PENDING).select_related("team__owner")
    return context


def organised_league(request: HttpRequest, pk: int) -> League:
    league = find_league(request.user, pk)
    require_organiser(request.user, league)
    return league


def live(tab: str) -> Callable[[Callable[[HttpRequest, Context], HttpResponse]], Callable[..., HttpResponse]]:
    """A page that keeps itself up to date. It polls with the version it shows, and gets 204 until there is a newer."""

    def decorate(view: Callable[[HttpRequest, Context], HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def page(request: HttpRequest, pk: int) -> HttpResponse:
            season = find_season(find_league(request.user, pk), request.GET.get("season"))
            now = version(season)
            if request.headers.get("X-Seen") == now:
                response = HttpResponse(status=204)
            else:
                response = view(request, frame(request, pk, tab, season) | {"version": now})
            response["Cache-Control"] = "private, no-cache"
            return response

        return page

    return decorate


def done(request: HttpRequest, sentence: str, page: str, league: League) -> HttpResponse:
    messages.success(request, sentence)
    return redirect(f"leagues:{page}", league.pk)
