"""The heading and tabs around a league's pages, and what the pages inside them share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from core.polling import not_modified
from leagues.access import find_league, find_season, is_organiser, own_entry, require_organiser
from leagues.models import Entry, League, Season
from leagues.queries.moments import moment_of
from leagues.queries.pairings import round_in_review
from leagues.queries.standings import version


class Tab(NamedTuple):
    name: str
    label: str
    address: str


@dataclass
class Frame:
    """One season of a league, as one visitor sees it."""

    request: HttpRequest
    league: League
    season: Season
    latest: Season
    # The URL name of the tab to mark.
    tab: str
    # Set on a page that keeps itself up to date.
    version: str = ""
    # What such a page watches, if not the season.
    topics: str = ""

    @cached_property
    def organiser(self) -> bool:
        return is_organiser(self.request.user, self.league)

    @cached_property
    def mine(self) -> Entry | None:
        return own_entry(self.request.user, self.season)

    @cached_property
    def moment(self) -> str:
        return str(moment_of(self.latest))

    @property
    def query(self) -> str:
        """What a link needs in order to stay in this season."""
        return "" if self.season == self.latest else f"?season={self.season.number}"

    @property
    def waiting(self) -> QuerySet[Entry]:
        """The entries that an organiser can still answer. A finished season's reserves wait for the next."""
        return self.season.entries.filter(status=Entry.Status.PENDING, left_mark=None).select_related("team__owner")

    def tabs(self) -> list[Tab]:
        kinds = set(self.season.rounds.values_list("knockout", flat=True))
        is_knockout = self.season.format == Season.Format.KNOCKOUT
        labels = {
            "detail": "Bracket" if is_knockout and kinds else "Table",
            "fixtures": "Fixtures" if kinds else "",
            "bracket": "Play-offs" if True in kinds and not is_knockout else "",
            "results": "Results",
            "cross_table": "Statistics",
            "log": "Log",
            "about": "About",
            "files": "Files",
            "desk": "Organiser’s desk" if self.organiser and not self.query else "",
        }
        return [
            Tab(name, label, reverse(f"leagues:{name}", args=[self.league.pk]) + self.query)
            for name, label in labels.items()
            if label
        ]

    def _to_answer(self) -> int:
        return self.season.reports.count() + self.waiting.count() + bool(round_in_review(self.season))

    def render(self, template: str, **context: Any) -> HttpResponse:
        """`template` extends `leagues/frame.html`, and `context` is what it needs beside the frame."""
        shared = {
            "league": self.league,
            "season": self.season,
            "latest": self.latest,
            "query": self.query,
            "organiser": self.organiser,
            "mine": self.mine,
            "has_money": self.league.rulebook.armoury is not None,
            "waiting": self.waiting if self.organiser else [],
            "to_answer": self._to_answer() if self.organiser else 0,
            # Templates call this only where a form needs it.
            "moment": lambda: self.moment,
            "tab": self.tab,
            "tabs": self.tabs(),
            "version": self.version,
            "topics": self.topics or f"season:{self.season.pk}",
        }
        return render(self.request, template, shared | context)


def league_frame(request: HttpRequest, pk: int, tab: str, season: Season | None = None) -> Frame:
    """The season is the one that `?season=` names, unless it is given."""
    league = find_league(request.user, pk)
    latest = league.season
    number = request.GET.get("season")
    return Frame(request, league, season or (find_season(league, number) if number else latest), latest, tab)


def desk_frame(request: HttpRequest, pk: int) -> Frame:
    """The frame of an organiser's page, which is always about the latest season."""
    league = organised_league(request, pk)
    season = league.season
    return Frame(request, league, season, season, "desk")


def organised_league(request: HttpRequest, pk: int) -> League:
    league = find_league(request.user, pk)
    require_organiser(request.user, league)
    return league


def live(tab: str) -> Callable[[Callable[[HttpRequest, Frame], HttpResponse]], Callable[..., HttpResponse]]:
    """For a page that keeps itself up to date. Its view is given the frame in place of the league's id."""

    def decorate(view: Callable[[HttpRequest, Frame], HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def page(request: HttpRequest, pk: int) -> HttpResponse:
            frame = league_frame(request, pk, tab)
            frame.version = version(frame.season)
            response = not_modified(request, frame.version) or view(request, frame)
            response["Cache-Control"] = "private, no-cache"
            return response

        return page

    return decorate


def done(request: HttpRequest, sentence: str, page: str, league: League) -> HttpResponse:
    messages.success(request, sentence)
    return go_on(request, f"leagues:{page}", league.pk)


def go_on(request: HttpRequest, page: str, *args: object) -> HttpResponse:
    """To `page`, unless the form was sent from elsewhere on the site, such as Home, and asks to go back there."""
    back = request.POST.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, None):
        return HttpResponseRedirect(back)
    return redirect(page, *args)
