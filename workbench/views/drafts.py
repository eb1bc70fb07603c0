"""One draft: what it changes, what that would do, and publishing it."""

from typing import cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from core.refusals import Conflict
from games.rules.basics import Json
from games.rules.registry import rulebook
from games.tables.current import current_rows
from games.tables.validation import BadEdits
from workbench.forms.grid import GridForm
from workbench.forms.trials import TrialForms
from workbench.lab.figures import compare_figures
from workbench.models import Draft
from workbench.queries.art import art_changes
from workbench.queries.drafts import changes_in, displaced, name_for, overtaken, tables_compared
from workbench.queries.evidence import evidence_for
from workbench.queries.trials import latest_of
from workbench.services import drafts
from workbench.services.trials import start_trial


def show(request: HttpRequest, pk: int) -> HttpResponse:
    draft, user = get_object_or_404(Draft, pk=pk), cast(User, request.user)
    trial, earlier = latest_of(draft.trials.all())
    lab = TrialForms(draft.game, user, request.POST if request.method == "POST" else None, trial)
    if lab.is_valid():
        start_trial(user, draft.game, draft, **lab.terms)
        return redirect(f"{draft.get_absolute_url()}#lab")
    context = {
        "book": rulebook(draft.game),
        "draft": draft,
        "changes": changes_in(draft),
        "art_changes": (art := art_changes(draft)),
        "art_overtaken": any(change.overtaken for change in art),
        "lab": lab,
        "trial": trial,
        "earlier": earlier,
    }
    if not draft.published_at:
        context |= _forecast(draft, trial.plan if trial else None)
    return render(request, "workbench/draft.html", context)


def _forecast(draft: Draft, tried: Json | None) -> Json:
    context: Json = {
        "overtaken": overtaken(draft),
        "displaced": displaced(draft, current_rows(draft.game)),
        "evidence": evidence_for(draft.game),
    }
    try:
        before, after = tables_compared(draft)
    except BadEdits as refusal:
        return context | {"fault": refusal.detail}
    return context | {
        "comparisons": compare_figures(draft.game, before, after),
        "out_of_date": tried and (tried["before"], tried["after"]) != (before, after),
    }


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk)
    if draft.published_at:
        return redirect(draft)
    # A name that was made from the edit is made again from the new one.
    name = "" if draft.name == name_for(changes_in(draft)) else draft.name
    data = request.POST if request.method == "POST" else None
    form = GridForm(draft.game, data, draft, name=name, version=draft.version)
    if form.is_valid():
        name, version = form.cleaned_data["name"], form.cleaned_data["version"]
        try:
            return redirect(
                drafts.revise_draft(cast(User, request.user), draft, name, form.edits(), form.rows, version)
            )
        except BadEdits as refusal:
            form.show_faults(refusal.faults)
    return render(request, "workbench/tables.html", {"book": rulebook(draft.game), "form": form, "draft": draft})


@require_POST
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    draft = drafts.publish(cast(User, request.user), get_object_or_404(Draft, pk=pk), _version(request))
    messages.success(request, "Published. Matches already under way keep the tables they started with.")
    return redirect("workbench:history", draft.game)


@require_POST
def catch_up(request: HttpRequest, pk: int) -> HttpResponse:
    return redirect(drafts.catch_up(cast(User, request.user), get_object_or_404(Draft, pk=pk), _version(request)))


@require_POST
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk)
    drafts.discard(cast(User, request.user), draft)
    messages.success(request, "The draft is discarded.")
    return redirect("workbench:tables", draft.game)


def _version(request: HttpRequest) -> int:
    try:
        return cast(int, forms.IntegerField().clean(request.POST.get("version")))
    except forms.ValidationError:
        raise Conflict("stale_form", "This page is out of date. Open the draft again.") from None
