"""Finding, founding and entering leagues."""

from django.contrib import messages
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_account, require_login
from accounts.models import User
from core.forms import refusals_on
from core.pages import page_of, posted
from core.refusals import Missing
from leagues.access import find_league, league_invited_to, own_entry, own_leagues
from leagues.forms.settings import NewLeagueForm
from leagues.forms.teams import EntryForm
from leagues.models import Entry, League, Season
from leagues.queries.seasons import public_leagues
from leagues.queries.terms import terms
from leagues.services import create, entries, withdrawals
from leagues.views.frame import done

PER_PAGE = 24


def index(request: HttpRequest) -> HttpResponse:
    own = own_leagues(request.user)
    sought = "".join(filter(str.isprintable, request.GET.get("q", ""))).strip()
    public = public_leagues(sought)
    others = public if sought else public.exclude(pk__in=own.values("pk"))
    context = {
        "own": _with_seasons(own.filter(archived=False)),
        "archived": _with_seasons(own.filter(archived=True)),
        "page": page_of(request, _with_seasons(others), PER_PAGE),
        "sought": sought,
    }
    return render(request, "leagues/list.html", context)


@require_account
def new(request: SignedIn) -> HttpResponse:
    form = NewLeagueForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            league = create.create_league(request.user, **form.settings())
            return done(request, f"{league.name} is founded. This is your desk.", "desk", league)
    return render(request, "leagues/new.html", {"form": form})


def invitation(request: HttpRequest, key: str) -> HttpResponse:
    league = league_invited_to(key)
    if league is None:
        raise Missing("no_such_invitation", "This invitation no longer works. Ask the organiser for a new link.")
    return _entry_page(request, league, key)


def enter(request: HttpRequest, pk: int) -> HttpResponse:
    return _entry_page(request, find_league(request.user, pk))


@require_POST
@require_login
def leave(request: SignedIn, pk: int) -> HttpResponse:
    entry = own_entry(request.user, find_league(request.user, pk).season)
    if entry is None:
        raise Missing("not_entered", "You have no team in this season.")
    withdrawals.withdraw(request.user, entry)
    messages.success(request, f"{entry.team} has left the league, and is free to play anywhere.")
    return redirect(entry.team)


def _entry_page(request: HttpRequest, league: League, key: str = "") -> HttpResponse:
    season, user, form = league.season, request.user, None
    if own_entry(user, season):
        return redirect(league)
    if isinstance(user, User) and not user.is_guest and not season.finished:
        form = EntryForm(season, user, posted(request))
        if form.is_valid():
            with refusals_on(form):
                entry = entries.enter(user, season, invitation=key, **form.cleaned_data)
                news = "is in" if entry.active else "is waiting for an organiser to give it a place"
                return done(request, f"{entry} {news}.", "detail", league)
    context = {"league": league, "season": season, "form": form, "terms": terms(season)}
    return render(request, "leagues/enter.html", context)


def _with_seasons(leagues: QuerySet[League]) -> QuerySet[League]:
    playing = Count("entries", filter=Q(entries__status=Entry.Status.ACTIVE))
    seasons = Season.objects.annotate(teams=playing).order_by("-number")
    return leagues.prefetch_related(Prefetch("seasons", seasons, to_attr="latest_first"))
