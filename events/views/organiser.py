"""What the organiser presses on an event's page. Each takes one press, and an act can then be taken back."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.pages import posted_number
from core.refusals import Conflict, Refusal
from events.access import require_event
from events.forms import TeamForm
from events.services import attendance, create, rounds
from events.views.player import posted_fixture, posted_score
from leagues.access import find_in
from leagues.models import Entry, Season
from leagues.services import reports, results, taking_back, withdrawals
from leagues.services.locking import organising
from leagues.views.acts import Step
from leagues.views.frame import desk_frame

EXTRA_MINUTES = 5


@require_POST
@require_login
def act(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    event = require_event(frame.league)
    deed = DEEDS.get(request.POST.get("do", ""))
    if deed is None:
        raise Refusal("no_such_act", "Press one of the buttons on the event’s page.")
    # The step leaves its news, or the refusal, among the messages.
    Step(frame, "", "desk").at_once(lambda: deed(request, frame.season), str)
    return redirect(event)


def _start(request: SignedIn, season: Season) -> str:
    return f"{rounds.start_round(request.user, season, posted_number(request, 'round'))} has started."


def _result(request: SignedIn, season: Season) -> str:
    fixture, score = posted_fixture(request, season), posted_score(request)
    result = results.record_paper_result(request.user, season, *fixture.sides(), fixture=fixture, **score)
    return f"Recorded: {results.paper_sentence(season, result)}"


def _confirm(request: SignedIn, season: Season) -> str:
    """Only the reports that the page showed, and of several only those that nobody has disputed since."""
    shown = request.POST.getlist("report")
    with organising(request.user, season):
        waiting = [report for report in season.reports.all() if str(report.pk) in shown]
        agreed = [report for report in waiting if not report.disputed]
        if not agreed:
            raise Conflict("not_found", "That report has been answered or withdrawn, so nothing was changed.")
        for report in agreed:
            reports.confirm_report(request.user, report)
    return f"Confirmed: {'; '.join(map(reports.report_sentence, agreed))}."


def _check_in(request: SignedIn, season: Season) -> str:
    shown = request.POST.getlist("entry")
    arrivals = [entry for entry in season.entries.select_related("team") if str(entry.pk) in shown]
    if not arrivals:
        raise Conflict("gone", "That team is no longer in this event.")
    attendance.check_in(request.user, season, arrivals)
    return f"Checked in {', '.join(map(str, arrivals))}."


def _check_out(request: SignedIn, season: Season) -> str:
    entry = _posted_entry(request, season)
    attendance.check_out(request.user, season, entry)
    return f"{entry} is no longer checked in."


def _walk_in(request: SignedIn, season: Season) -> str:
    form = TeamForm(season, request.POST, prefix="walk")
    if not form.is_valid():
        raise Refusal("bad_team", "Give the team a name, and choose from the list.")
    return f"Added {attendance.add_walk_in(request.user, season, **form.cleaned_data)}, on paper."


def _drop(request: SignedIn, season: Season) -> str:
    entry = _posted_entry(request, season)
    name = entry.name
    withdrawals.withdraw(request.user, entry)
    return f"{name} has dropped out."


def _reinstate(request: SignedIn, season: Season) -> str:
    entry = _posted_entry(request, season)
    taking_back.reinstate(request.user, season.league, entry.pk)
    return f"{entry} is back."


def _seat(request: SignedIn, season: Season) -> str:
    return f"Seated {', '.join(map(str, rounds.seat_latecomers(request.user, season)))}."


def _pause(request: SignedIn, season: Season) -> str:
    rounds.change_clock(request.user, season, paused=True)
    return "The clock is paused."


def _resume(request: SignedIn, season: Season) -> str:
    rounds.change_clock(request.user, season, paused=False)
    return "The clock is running."


def _extend(request: SignedIn, season: Season) -> str:
    rounds.change_clock(request.user, season, add_minutes=EXTRA_MINUTES)
    return f"The round has {EXTRA_MINUTES} more minutes."


def _minutes(request: SignedIn, season: Season) -> str:
    minutes = posted_number(request, "round_minutes")
    create.set_round_minutes(request.user, require_event(season.league), minutes)
    return f"Rounds that start from now on last {minutes} minutes."


def _posted_entry(request: SignedIn, season: Season) -> Entry:
    return find_in(season.entries.all(), posted_number(request, "entry"))


# By the value of the button. Each returns what to tell the organiser.
DEEDS: dict[str, Callable[[SignedIn, Season], str]] = {
    "start": _start,
    "result": _result,
    "confirm": _confirm,
    "check_in": _check_in,
    "check_out": _check_out,
    "walk_in": _walk_in,
    "drop": _drop,
    "reinstate": _reinstate,
    "seat": _seat,
    "pause": _pause,
    "resume": _resume,
    "extend": _extend,
    "minutes": _minutes,
}
