"""The organiser's desk: running the season, its deadlines, its settings and its organisers."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.access import SignedIn, require_login
from core.addresses import shared_origin
from core.pages import posted, posted_number
from core.refusals import Refusal
from games.forms.options import OptionsForm
from games.queries.boards import boards_for, find_board
from games.rules.rulebook import Board
from leagues.access import find_in
from leagues.forms.games import BoardForm, DeadlineForm, SwapForm
from leagues.forms.settings import SettingsForm
from leagues.models import League, Round, Season
from leagues.queries.acts import acts_of
from leagues.queries.arranging import Plan, plans_of
from leagues.queries.holdups import Holdup, current_round, holdups
from leagues.queries.pairings import proposed, round_in_review
from leagues.queries.round_boards import board_for, options_for
from leagues.queries.standings import Standings
from leagues.queries.terms import explain_tiebreaks
from leagues.queries.warnings import season_clock_warning
from leagues.services import create, deadlines, next_season, pairings, seasons
from leagues.services.arranging import within_reach
from leagues.services.organisers import add_organiser, remove_organiser, renew_links
from leagues.services.round_boards import set_board
from leagues.services.settings import TABLE_SETTINGS, current_settings
from leagues.views.acts import Step
from leagues.views.frame import Frame, desk_frame, done

RECENT_ACTS = 5


@require_login
def overview(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    start = DeadlineForm(posted(request, "start"))
    if answer := _move_the_season_on(request, frame, start):
        return answer
    late = _holdups_with_plans(request, season)
    return frame.render(
        "leagues/desk/overview.html",
        start=start,
        teams=season.entrants().count(),
        round=current_round(season),
        review=round_in_review(season),
        holdups=late,
        to_nudge=sum(may_nudge and not plan.is_ahead for _, plan, may_nudge in late),
        reports=season.reports.select_related("blue__team", "red__team"),
        acts=acts_of(league).filter(line__season=season, taken_back=False)[:RECENT_ACTS],
        invitation=shared_origin(request).url + reverse("leagues:invitation", args=[league.invitation]),
    )


def _holdups_with_plans(request: SignedIn, season: Season) -> list[tuple[Holdup, Plan, bool]]:
    """Each with whether it can take a nudge."""
    found = holdups(season)
    plans = plans_of([holdup.fixture for holdup in found])
    planned = [(holdup, plans[holdup.fixture.pk]) for holdup in found]
    return [
        (holdup, plan, plan.may_nudge and bool(within_reach(holdup.waiting_on, request.user)))
        for holdup, plan in planned
    ]


def _move_the_season_on(request: SignedIn, frame: Frame, start: DeadlineForm) -> HttpResponse | None:
    user, league, season = request.user, frame.league, frame.season
    if start.is_valid():
        reviewing = season.review_pairings and season.format == Season.Format.SWISS
        return Step(frame, "Start the season", "pairings" if reviewing else "fixtures", start).ask_first(
            lambda: seasons.start_season(user, season, start.cleaned_data["deadline"]),
            lambda _: f"{season} has started. Here is the draw.",
        )
    if posted(request, "end"):
        to_playoffs = season.stage == Season.Stage.TABLE and season.playoff_teams
        return Step(frame, "Go to the play-offs" if to_playoffs else "End the season", "detail").ask_first(
            lambda: seasons.end_stage(user, season),
            lambda _: f"{season} is over." if season.finished else "The play-offs are drawn.",
        )
    if posted(request, "next"):
        order = next_season.final_order(season)
        return Step(frame, f"Open season {season.number + 1}", "desk").ask_first(
            lambda: next_season.open_next_season(user, league, request.POST.get("teams", ""), order),
            lambda opened: f"{opened} is open.",
        )
    return None


@require_login
def review(request: SignedIn, pk: int) -> HttpResponse:
    """The page is its own preview, so its two acts take one click each."""
    frame = desk_frame(request, pk)
    user, season = request.user, frame.season
    swap = SwapForm(season, posted(request, "swap"))
    answer = None
    if swap.is_valid():
        answer = Step(frame, "Swap them", "pairings", swap).at_once(
            lambda: pairings.swap_teams(user, season, **swap.cleaned_data), lambda _: "The two are swapped."
        )
    elif posted(request, "publish"):
        answer = Step(frame, "Publish the pairings", "fixtures").at_once(
            lambda: pairings.publish_pairings(user, season), lambda _: "The pairings are published."
        )
    if answer:
        return answer
    round = round_in_review(season)
    points = {line.entry: line.points for line in Standings(season).lines}
    waiting = proposed(round) if round else []
    games = [(game, points[game.blue.pk], game.red and points[game.red.pk]) for game in waiting]
    return frame.render("leagues/desk/pairings.html", round=round, games=games, swap=swap)


@require_login
def rounds(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    season = frame.season
    if posted(request, "board"):
        return _choose_board(request, frame)
    form = DeadlineForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        if not form.is_valid():
            raise Refusal("bad_deadline", "Give the deadline as a date and a time.")
        round = find_in(season.rounds.all(), posted_number(request, "round"))
        if answer := Step(frame, "Save the deadline", "deadlines", form).ask_first(
            lambda: deadlines.set_deadline(request.user, round, **form.cleaned_data),
            lambda _: f"The deadline of {round} is saved.",
        ):
            return answer
    typed = posted_number(request, "round")
    all_rounds = list(season.rounds.all())
    return frame.render(
        "leagues/desk/deadlines.html",
        rounds=all_rounds,
        form=form,
        typed=typed,
        usual=board_for(season, None),
        boards=boards_for(frame.league.game, request.user),
        round_boards=[(round, *_board_with_cautions(season, round)) for round in all_rounds],
    )


def _board_with_cautions(season: Season, round: Round) -> tuple[Board | None, list[str]]:
    if not round.board:
        return None, []
    book = season.league.rulebook
    chosen = find_board(book.slug, round.board)
    options = options_for(season, round)
    if options[book.board_word] != chosen.slug:
        return chosen, [f"The season’s settings rule this one out, so its games use the season’s {book.board_word}."]
    return chosen, [caution.text for caution in book.cautions_for(options) if caution.about == book.board_word]


def _choose_board(request: SignedIn, frame: Frame) -> HttpResponse:
    season = frame.season
    round = find_in(season.rounds.all(), posted_number(request, "round"))
    form = BoardForm(request.POST)
    if form.is_valid() and (
        answer := Step(frame, "Save", "deadlines", form).at_once(
            lambda: set_board(request.user, round, form.cleaned_data["board"]),
            lambda _: f"{round} is played on {board_for(season, round).name}.",
        )
    ):
        return answer
    messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
    return redirect("leagues:deadlines", frame.league.pk)


@require_login
def settings(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    league, season = frame.league, frame.season
    form = SettingsForm(season, posted(request))
    options = OptionsForm(league.game, request.user, posted(request), initial=season.options, prefix="game")
    if form.is_valid() and (season.finished or options.is_valid()):
        chosen = form.settings() if season.finished else form.settings() | {"options": options.options}
        step = Step(frame, "Save the settings", "desk", form)
        save = step.ask_first if _need_a_preview(season, chosen) else step.at_once
        answer = save(lambda: create.configure(request.user, league, **chosen), lambda _: _saved(league))
        if answer:
            return answer
    tiebreaks = explain_tiebreaks(season)
    return frame.render("leagues/desk/settings.html", form=form, options=options, tiebreaks=tiebreaks)


def _saved(league: League) -> str:
    return f"The settings are saved. {season_clock_warning(league.season)}".strip()


def _need_a_preview(season: Season, chosen: dict[str, Any]) -> bool:
    """Whether these settings could move the table, the fixtures or anyone's money."""
    now = current_settings(season)
    weighty = (*TABLE_SETTINGS, "starting_money", "review_pairings")
    return any(chosen.get(key, now[key]) != now[key] for key in weighty) and season.entries.exists()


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
