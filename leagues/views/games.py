"""Playing a game, or saying how it went."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import posted
from core.refusals import Forbidden, Refusal
from leagues.access import find_in, find_league, own_entry, plays_for
from leagues.forms.games import CorrectionForm, FixtureResultForm, ForfeitForm, PaperGameForm
from leagues.models import Fixture, League, Report
from leagues.services import corrections, online, reports, results
from leagues.services.log import verdict
from leagues.views.frame import Frame, done, league_frame, organised_league
from teams.models import Result


@require_POST
@require_login
def play(request: SignedIn, pk: int, fixture: int) -> HttpResponse:
    return redirect(online.play_fixture(request.user, _fixture(find_league(request.user, pk), fixture)))


@require_POST
@require_login
def challenge(request: SignedIn, pk: int) -> HttpResponse:
    season = find_league(request.user, pk).season
    mine = own_entry(request.user, season)
    if mine is None:
        raise Forbidden("not_entered", "Enter a team before you challenge anyone.")
    rival = next((entry for entry in season.entrants() if str(entry.pk) == request.POST.get("rival")), None)
    if rival is None:
        raise Refusal("no_rival", "Choose a team to play.")
    return redirect(online.challenge(request.user, season, mine, rival))


@require_login
def paper_game(request: SignedIn, pk: int) -> HttpResponse:
    frame = league_frame(request, pk, "results")
    if not (frame.organiser or frame.mine):
        raise Forbidden("not_entered", "Only this league’s players and organisers can enter results.")
    form = PaperGameForm(frame.season, posted(request), initial={"blue": frame.mine})
    if form.is_valid():
        with refusals_on(form):
            again = "again" in request.POST
            return _enter_or_report(request, frame, form.game(), "paper_game" if again else "detail")
    return frame.render("leagues/paper_game.html", form=form)


@require_login
def fixture_page(request: SignedIn, pk: int, fixture: int) -> HttpResponse:
    league = find_league(request.user, pk)
    game = _fixture(league, fixture)
    frame = league_frame(request, pk, "fixtures", game.season)
    if not (frame.organiser or plays_for(request.user, game.blue) or plays_for(request.user, game.red)):
        raise Forbidden("not_your_game", "Only its two players or an organiser can say how this game went.")
    back = "fixtures" if game.round_id else "detail"
    if not game.unplayed or game.outcome:
        messages.info(request, f"{game} is not waiting to be played.")
        return redirect(f"leagues:{back}", pk)
    form, forfeit = FixtureResultForm(game, posted(request)), ForfeitForm(game, posted(request, "forfeit"))
    if form.is_valid():
        with refusals_on(form):
            return _enter_or_report(request, frame, form.game(), back)
    if forfeit.is_valid():
        with refusals_on(forfeit):
            result = results.forfeit(request.user, game, **forfeit.cleaned_data)
            return done(request, results.forfeit_sentence(result), back, league)
    if posted(request, "call_off"):
        results.call_off_fixture(request.user, game)
        return done(request, f"{game} is called off.", back, league)
    return frame.render("leagues/fixture.html", fixture=game, form=form, forfeit=forfeit)


@require_POST
@require_login
def answer_report(request: SignedIn, pk: int, report: int) -> HttpResponse:
    league = find_league(request.user, pk)
    found = find_in(Report.objects.filter(season__league=league), report)
    back = "desk" if "desk" in request.POST else "detail"
    if posted(request, "confirm"):
        reports.confirm_report(request.user, found)
        return done(request, f"Confirmed: {reports.report_sentence(found)}.", back, league)
    reports.reject_report(request.user, found)
    return done(request, "The organisers will settle it." if found.pk else "The report is gone.", back, league)


@require_login
def correction(request: SignedIn, pk: int, result: int) -> HttpResponse:
    league = organised_league(request, pk)
    found = find_in(Result.objects.filter(circuit__season__league=league), result)
    season = league.seasons.get(circuit=found.circuit_id)
    frame = league_frame(request, pk, "results", season)
    form, effect = CorrectionForm(found, posted(request)), None
    if form.is_valid():
        amendment, reason = form.amendment(), form.cleaned_data["reason"]
        with refusals_on(form):
            if expect := request.POST.get("expect"):
                corrected = corrections.correct(request.user, season, found, amendment, reason=reason, expect=expect)
                news = "The result is void." if found.void else "The result is corrected."
                messages.success(request, news if corrected.changed else "The result already said that.")
                return redirect(reverse("leagues:results", args=[pk]) + frame.query)
        with refusals_on(form):
            effect = corrections.preview(request.user, season, found, amendment, reason=reason)
        found.refresh_from_db()
    return frame.render("leagues/correction.html", result=found, form=form, effect=effect)


def _fixture(league: League, pk: int) -> Fixture:
    return find_in(Fixture.objects.filter(season__league=league), pk)


def _enter_or_report(request: SignedIn, frame: Frame, game: dict[str, Any], back: str) -> HttpResponse:
    league, season = frame.league, frame.season
    if frame.organiser:
        results.record_paper_result(request.user, season, **game)
        words = verdict(game["blue"], game["red"], game["winner"], game["blue_kills"], game["red_kills"])
        return done(request, f"Recorded: {words}.", back, league)
    report = reports.report_result(request.user, season, **game)
    confirmer = report.opponent if report.opponent.team.owner_id else "an organiser"
    return done(request, f"Reported. It counts once {confirmer} confirms it.", "detail", league)
