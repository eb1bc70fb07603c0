"""Playing a game, or saying how it went."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import posted
from core.polling import not_modified
from core.refusals import Forbidden, Refusal
from leagues.access import find_in, find_league, own_entry, plays_for
from leagues.forms.games import CorrectionForm, FixtureResultForm, ForfeitForm, PaperGameForm
from leagues.models import Fixture, League
from leagues.queries.arranging import fixture_version
from leagues.queries.results import with_names
from leagues.queries.round_boards import board_for
from leagues.services import corrections, online, reports, results
from leagues.views.acts import Step, effect_panel
from leagues.views.arranging import Arranging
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


@never_cache
@require_login
def fixture_page(request: SignedIn, pk: int, fixture: int) -> HttpResponse:
    league = find_league(request.user, pk)
    game = _fixture(league, fixture)
    frame = league_frame(request, pk, "fixtures", game.season)
    if not (frame.organiser or plays_for(request.user, game.blue) or plays_for(request.user, game.red)):
        raise Forbidden("not_your_game", "Only its two players or an organiser can open this game’s page.")
    version = fixture_version(game)
    if unchanged := not_modified(request, version):
        return unchanged
    arranging, to_play = Arranging(request, game), game.unplayed and not game.outcome
    back = "fixtures" if game.round_id else "detail"
    only_talk = request.method != "POST" or arranging.is_asked
    if not (to_play or (only_talk and game.blue and game.red)):
        if "HX-Request" in request.headers:
            return effect_panel(frame, lambda: results.require_unplayed(game.season, game))
        messages.info(request, f"{game} is not waiting to be played.")
        return redirect(f"leagues:{back}", pk)
    form, forfeit = FixtureResultForm(game, posted(request)), ForfeitForm(game, posted(request, "forfeit"))
    if arranging.is_asked:
        answer = arranging.answer()
    elif forfeit.is_valid():
        answer = Step(frame, "Record the forfeit", back, forfeit).ask_first(
            lambda: results.forfeit(request.user, copy(game), **forfeit.cleaned_data), results.forfeit_sentence
        )
    elif posted(request, "call_off"):
        answer = Step(frame, "Call it off", back).ask_first(
            lambda: results.call_off_fixture(request.user, copy(game)), lambda _: f"{game} is called off."
        )
    else:
        answer = _enter_or_report(request, frame, form, back)
    frame.version, frame.topics = version, f"fixture:{game.pk}"
    return answer or frame.render(
        "leagues/fixture.html",
        fixture=game,
        to_play=to_play and not game.season.finished,
        board=board_for(game.season, game.round),
        form=form,
        forfeit=forfeit,
        **arranging.context(to_play),
    )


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
