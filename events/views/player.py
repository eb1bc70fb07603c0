"""What a player presses on an event's page. Each leads back to that page."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.pages import posted, posted_number
from core.refusals import Conflict, Forbidden, Refusal
from events.access import require_event
from events.services import attendance
from leagues.access import find_league, own_entry
from leagues.forms.games import ScoreForm
from leagues.models import Fixture, Report, Season
from leagues.services import reports, withdrawals


@require_POST
@require_login
def act(request: SignedIn, pk: int) -> HttpResponse:
    event = require_event(find_league(request.user, pk))
    user, season = request.user, event.league.season
    mine = own_entry(user, season)
    if mine is None:
        raise Forbidden("not_entered", "You have no team in this event.")
    if posted(request, "check_in"):
        attendance.check_in(user, season, [mine])
    elif posted(request, "result"):
        fixture = posted_fixture(request, season)
        reports.report_result(user, season, *fixture.sides(), fixture=fixture, **posted_score(request))
    elif posted(request, "confirm"):
        reports.confirm_report(user, _posted_report(request, season))
    elif posted(request, "reject"):
        reports.reject_report(user, _posted_report(request, season))
    elif posted(request, "leave"):
        withdrawals.withdraw(user, mine)
        messages.success(request, f"{mine.team} has left {event}, and is yours to keep.")
        return redirect(mine.team)
    return redirect(event)


def posted_fixture(request: SignedIn, season: Season) -> Fixture:
    fixture = season.fixtures.unplayed().filter(pk=posted_number(request, "fixture")).first()
    if fixture is None:
        raise Conflict("not_to_play", "That game is no longer waiting for a result, so nothing was changed.")
    return fixture


def posted_score(request: SignedIn) -> dict[str, Any]:
    form = ScoreForm("Blue", "Red", request.POST)
    if not form.is_valid():
        raise Refusal("bad_score", "Say who won, and give any kills as whole numbers.")
    return form.score()


def _posted_report(request: SignedIn, season: Season) -> Report:
    report = season.reports.filter(pk=posted_number(request, "report")).first()
    if report is None:
        raise Conflict("not_found", "That report has been answered or withdrawn, so nothing was changed.")
    return report
