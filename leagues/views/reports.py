"""Answering a player's report of a paper game."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedIn, require_login
from core.forms import refusals_on
from core.pages import posted, way_back
from core.refusals import Forbidden, Missing
from leagues.access import plays_for
from leagues.forms.games import DisputeForm
from leagues.models import League, Report
from leagues.services import reports
from leagues.views.acts import Step
from leagues.views.frame import done, league_frame


@require_POST
@require_login
def answer(request: SignedIn, pk: int, report: int) -> HttpResponse:
    frame = league_frame(request, pk, "results")
    user, back = request.user, "desk" if "desk" in request.POST else "detail"
    found = _report(frame.league, report)

    def deed() -> str:
        if posted(request, "confirm"):
            reports.confirm_report(user, found)
            return f"Confirmed: {reports.report_sentence(found)}."
        if posted(request, "accept_other"):
            reports.accept_dispute(user, found)
            return f"Recorded: {reports.other_sentence(found)}."
        reports.reject_report(user, found)
        return "The organisers will settle it." if found.pk else "The report is gone."

    if frame.organiser:
        answered = Step(frame, "Answer the report", back).at_once(deed, str, about=[found.blue, found.red])
        return answered or redirect("leagues:desk", pk)
    return done(request, deed(), back, frame.league)


@require_login
def dispute(request: SignedIn, pk: int, report: int) -> HttpResponse:
    frame = league_frame(request, pk, "results")
    found = _report(frame.league, report)
    if not plays_for(request.user, found.opponent):
        raise Forbidden("not_yours_to_dispute", f"Only {found.opponent} can dispute this report.")
    form = DisputeForm(found, posted(request))
    if form.is_valid():
        with refusals_on(form):
            reports.dispute_report(request.user, found, **form.dispute())
            return done(request, "The organisers will settle it.", "detail", frame.league)
    back = way_back(request).get("next", reverse("leagues:detail", args=[pk]))
    return frame.render("leagues/dispute.html", report=found, form=form, back=back)


def _report(league: League, pk: int) -> Report:
    if found := Report.objects.filter(season__league=league, pk=pk).first():
        return found
    raise Missing("not_found", "That report has been answered or withdrawn, so nothing was changed.")
