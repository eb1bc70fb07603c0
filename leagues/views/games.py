"""Playing a game, or saying how it went."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import posted
from core.refusals import Forbidden, Missing, Refusal
from leagues.access import find_in, find_league, own_entry, plays_for
from leagues.forms.games import CorrectionForm, FixtureResultForm, ForfeitForm, PaperGameForm
from leagues.models import Fixture, League, Report
from leagues.queries.results import with_names
from leagues.services import corrections, online, reports, results
from leagues.views.acts import Step, effect_panel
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
    answer = _enter_or_report(request, frame, form, "paper_game" if "again" in request.POST else "detail")
    return answer or frame.render("leagues/paper_game.html", form=form)


@require_login
def fixture_page(request: SignedIn, pk: int, fixture: int) -> HttpResponse:
    league = find_league(request.user, pk)
    game = _fixture(league, fixture)
    frame = league_frame(request, pk, "fixtures", game.season)
    if not (frame.organiser or plays_for(request.user, game.blue) or plays_for(request.user, game.red)):
        raise Forbidden("not_your_game", "Only its two players or an organiser can say how this game went.")
    back = "fixtures" if game.round_id else "detail"
    if not game.unplayed or game.outcome:
        if "HX-Request" in request.headers:
            return effect_panel(frame, lambda: results.require_unplayed(game.season, game))
        messages.info(request, f"{game} is not waiting to be played.")
        return redirect(f"leagues:{back}", pk)
    form, forfeit = FixtureResultForm(game, posted(request)), ForfeitForm(game, posted(request, "forfeit"))
    if forfeit.is_valid():
        answer = Step(frame, "Record the forfeit", back, forfeit).ask_first(
            lambda: results.forfeit(request.user, copy(game), **forfeit.cleaned_data), results.forfeit_sentence
        )
    elif posted(request, "call_off"):
        answer = Step(frame, "Call it off", back).ask_first(
            lambda: results.call_off_fixture(request.user, copy(game)), lambda _: f"{game} is called off."
        )
    else:
        answer = _enter_or_report(request, frame, form, back)
    return answer or frame.render("leagues/fixture.html", fixture=game, form=form, forfeit=forfeit)


@require_POST
@require_login
def answer_report(request: SignedIn, pk: int, report: int) -> HttpResponse:
    frame = league_frame(request, pk, "results")
    user, back = request.user, "desk" if "desk" in request.POST else "detail"
    found = Report.objects.filter(season__league=frame.league, pk=report).first()
    if found is None:
        raise Missing("not_found", "That report has been answered or withdrawn, so nothing was changed.")

    def answer() -> str:
        if posted(request, "confirm"):
            reports.confirm_report(user, found)
            return f"Confirmed: {reports.report_sentence(found)}."
        reports.reject_report(user, found)
        return "The organisers will settle it." if found.pk else "The report is gone."

    if frame.organiser:
        answered = Step(frame, "Answer the report", back).at_once(answer, str, about=[found.blue, found.red])
        return answered or redirect("leagues:desk", pk)
    return done(request, answer(), back, frame.league)


@require_login
def correction(request: SignedIn, pk: int, result: int) -> HttpResponse:
    league = organised_league(request, pk)
    found = find_in(with_names(Result.objects.filter(circuit__season__league=league)), result)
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


def _enter_or_report(
    request: SignedIn, frame: Frame, form: PaperGameForm | FixtureResultForm, back: str
) -> HttpResponse | None:
    """None if there is nothing to save, or the form now shows why not."""
    season = frame.season
    game = form.game() if form.is_valid() else {}

    def record() -> Result:
        return results.record_paper_result(request.user, season, **game)

    if form.is_bound and "HX-Request" in request.headers:
        return effect_panel(frame, record if game and frame.organiser else None)
    if not game:
        return None
    if frame.organiser:
        return Step(frame, "Record the result", back, form).at_once(
            record, lambda result: f"Recorded: {results.paper_sentence(season, result)}", (game["blue"], game["red"])
        )
    with refusals_on(form):
        report = reports.report_result(request.user, season, **game)
        confirmer = report.opponent if report.opponent.team.owner_id else "an organiser"
        return done(request, f"Reported. It counts once {confirmer} confirms it.", "detail", frame.league)
    return None
