"""The organiser's desk: running the season, its deadlines, its settings and its organisers."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import posted, posted_number
from core.refusals import Refusal
from games.forms.options import OptionsForm
from leagues.access import find_in
from leagues.forms.games import DeadlineForm
from leagues.forms.settings import SettingsForm
from leagues.queries.holdups import current_round, holdups
from leagues.queries.terms import explain_tiebreaks
from leagues.services import create, deadlines, seasons
from leagues.services.organisers import add_organiser, remove_organiser, renew_links
from leagues.views.frame import desk_frame, done


@require_login
def overview(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    start = DeadlineForm(posted(request, "start"))
    if start.is_valid():
        with refusals_on(start):
            seasons.start_season(request.user, season, start.cleaned_data["deadline"])
            return done(request, f"{season} has started. Here is the draw.", "fixtures", league)
    if posted(request, "end"):
        seasons.end_stage(request.user, season)
        return done(request, f"{season} is over." if season.finished else "The play-offs are drawn.", "detail", league)
    if posted(request, "next"):
        opened = seasons.open_next_season(request.user, league, request.POST.get("teams", ""))
        return done(request, f"{opened} is open.", "desk", league)
    return frame.render(
        "leagues/desk/overview.html",
        start=start,
        teams=season.entrants().count(),
        unplayed=season.fixtures.unplayed().count(),
        round=current_round(season),
        holdups=holdups(season),
        reports=season.reports.select_related("blue__team", "red__team"),
        invitation=request.build_absolute_uri(reverse("leagues:invitation", args=[league.invitation])),
    )


@require_login
def rounds(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    if request.method == "POST":
        form = DeadlineForm(request.POST)
        if not form.is_valid():
            raise Refusal("bad_deadline", "Give the deadline as a date and a time.")
        round = find_in(season.rounds.all(), posted_number(request, "round"))
        deadlines.set_deadline(request.user, round, **form.cleaned_data)
        return done(request, f"The deadline of {round} is saved.", "deadlines", league)
    return frame.render("leagues/desk/deadlines.html", rounds=list(season.rounds.all()))


@require_login
def settings(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    form = SettingsForm(season, posted(request))
    options = OptionsForm(league.game, request.user, posted(request), initial=season.options, prefix="game")
    if form.is_valid() and (season.finished or options.is_valid()):
        with refusals_on(form):
            chosen = form.settings() if season.finished else form.settings() | {"options": options.options}
            create.configure(request.user, league, **chosen)
            return done(request, "The settings are saved.", "desk", league)
        league.refresh_from_db()
    return frame.render("leagues/desk/settings.html", form=form, options=options, tiebreaks=explain_tiebreaks())


@require_login
def people(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league = frame.league
    if posted(request, "add"):
        added = add_organiser(request.user, league, request.POST.get("username", ""))
        return done(request, f"{added} is now an organiser.", "people", league)
    if posted(request, "remove"):
        removed = find_in(league.organisers.all(), posted_number(request, "organiser"))
        remove_organiser(request.user, league, removed)
        if removed == request.user:
            return redirect("leagues:list")
        return done(request, f"{removed} is no longer an organiser.", "people", league)
    if posted(request, "renew"):
        renew_links(request.user, league)
        return done(request, "There is a new invitation link and a new calendar address.", "desk", league)
    return frame.render("leagues/desk/people.html")
