"""An organiser's pages for their league's own tables: the editor, its preview and the history."""

from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedIn, require_login
from core.refusals import Conflict, Forbidden, Refusal
from games.tables.validation import BadEdits
from leagues.views.acts import Step
from leagues.views.frame import Frame, desk_frame
from workbench.forms.league_tables import LeagueGridForm, Proposal
from workbench.lab.figures import compare_figures
from workbench.queries.league_tables import consequences, edits_in, overlay_of, plan_edits, revision_of, set_aside
from workbench.services import league_tables
from workbench.views.tables import PAGE

SAVED = "The league’s tables are changed. Games already under way keep the tables that they started with."


@require_login
def edit(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    if request.method != "POST" or frame.season.finished:
        return _editor(frame, LeagueGridForm(frame.season))
    if "proposal" in request.POST:
        proposal = Proposal.unsigned(frame.season, request.POST["proposal"])
        if "back" in request.POST:
            return _editor(frame, LeagueGridForm(frame.season, typed=proposal))
        return _save(request, frame, proposal)
    form = LeagueGridForm(frame.season, request.POST)
    if form.is_valid():
        try:
            return _preview(frame, form.proposal())
        except BadEdits as refusal:
            form.show_faults(refusal.faults)
        except Conflict as refusal:
            return _redrawn(frame, form.proposal(), refusal)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
    return _editor(frame, form)


def _editor(frame: Frame, form: LeagueGridForm, warning: str = "") -> HttpResponse:
    aside = set_aside(overlay_of(frame.season))
    return frame.render("workbench/league/edit.html", form=form, warning=warning, set_aside=aside)


def _redrawn(frame: Frame, proposal: Proposal, refusal: Refusal) -> HttpResponse:
    """The tables as they now are, with what was typed on top, so that nothing has to be typed again."""
    frame.season.refresh_from_db()
    return _editor(frame, LeagueGridForm(frame.season, typed=proposal), refusal.detail)


def _preview(frame: Frame, proposal: Proposal) -> HttpResponse:
    season = frame.season
    plan = plan_edits(season, proposal.edits, proposal.seen)
    if not plan.changes:
        raise Refusal("no_change", "Change a cell first.")
    comparisons = compare_figures(season.league.game, plan.before.snapshot(), plan.after.snapshot())
    return frame.render(
        "workbench/league/preview.html",
        changes=plan.changes,
        consequences=list(consequences(season, plan.changes)),
        comparisons=[comparison for comparison in comparisons if comparison.changed],
        proposal=proposal.signed(season),
    )


def _save(request: SignedIn, frame: Frame, proposal: Proposal) -> HttpResponse:
    try:
        league_tables.edit_tables(request.user, frame.season, proposal.edits, proposal.seen, proposal.reason)
    except Forbidden:
        raise
    except Refusal as refusal:
        return _redrawn(frame, proposal, refusal)
    messages.success(request, SAVED)
    return redirect("league_tables:history", frame.league.pk)


@require_safe
@require_login
def history(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    game, rows = frame.league.game, overlay_of(frame.season).rows
    page = Paginator(edits_in(frame.league), PAGE).get_page(request.GET.get("page"))
    revisions = [revision_of(game, edit) for edit in page]
    standing = [(revision, revision.stands(game, rows)) for revision in revisions]
    return frame.render("workbench/league/history.html", page=page, revisions=standing)


@require_POST
@require_login
def revert(request: SignedIn, pk: int, table: str, revision: int) -> HttpResponse:
    for change in league_tables.revert(request.user, desk_frame(request, pk).season, table, revision):
        messages.success(request, f"The edit to {change.label} is reverted.")
    return redirect("league_tables:history", pk)


@require_POST
@require_login
def restore(request: SignedIn, pk: int) -> HttpResponse:
    frame = desk_frame(request, pk)
    deed = partial(league_tables.restore_tables, request.user, frame.season)
    answer = Step(frame, "Go back to the site’s tables", "desk").ask_first(deed, lambda _: SAVED)
    return answer or redirect("league_tables:history", pk)
