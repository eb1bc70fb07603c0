"""The workbench's front page, a game's tables, their history and what real matches say of them."""

from typing import cast

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games.queries.catalogue import book_or_404
from games.rules.registry import rulebooks
from games.tables.current import current_rows, current_tables
from games.tables.editing import RESTORED, preview_edits, printed_edits
from games.tables.history import revert, revisions
from games.tables.validation import BadEdits
from workbench.forms.grid import GridForm
from workbench.lab.figures import compare_figures
from workbench.models import Draft, Trial
from workbench.queries.evidence import evidence_for
from workbench.services.drafts import start_draft

PAGE = 30


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    drafts = list(Draft.objects.filter(published_at=None).select_related("author"))
    games = [
        {"book": book, "drafts": [d for d in drafts if d.game == book.slug], "edits": revisions(book.slug)[:3]}
        for book in rulebooks()
    ]
    trials = Trial.objects.select_related("draft")[:8]
    return render(request, "workbench/index.html", {"games": games, "trials": trials})


def tables(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    form = GridForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(
                start_draft(cast(User, request.user), game, form.cleaned_data["name"], form.edits(), form.rows)
            )
        except BadEdits as refusal:
            form.show_faults(refusal.faults)
    drafts = Draft.objects.filter(game=game, published_at=None).select_related("author")
    return render(request, "workbench/tables.html", {"book": book, "tab": "tables", "form": form, "drafts": drafts})


@require_safe
def figures(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    now = current_tables(game)
    computers = "computers" in request.GET
    context = {
        "book": book,
        "tab": "figures",
        "comparisons": compare_figures(game, now, now),
        "evidence": evidence_for(game, computers),
        "computers": computers,
    }
    return render(request, "workbench/figures.html", context)


@require_safe
def history(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    found, rows = revisions(game), current_rows(game)
    wanted = (request.GET.get("table"), request.GET.get("row"))
    if any(wanted):
        found = [revision for revision in found if (revision.change.table.key, revision.change.row) == wanted]
    page = Paginator(found, PAGE).get_page(request.GET.get("page"))
    context = {
        "book": book,
        "tab": "history",
        "page": page,
        "revisions": [(revision, revision.undoing and revision.stands(game, rows)) for revision in page],
        "one_row": any(wanted),
    }
    return render(request, "workbench/history.html", context)


@require_POST
def revert_edit(request: HttpRequest, game: str, table: str, revision: int) -> HttpResponse:
    for change in revert(cast(User, request.user), book_or_404(game).slug, table, revision):
        messages.success(request, f"The edit to {change.label} is reverted.")
    return redirect("workbench:history", game)


@require_POST
def restore(request: HttpRequest, game: str) -> HttpResponse:
    """Restoring may undo a great deal, so it goes by way of a draft."""
    edits = printed_edits(book_or_404(game).slug)
    if not preview_edits(game, edits):
        messages.info(request, "The tables are already as printed.")
        return redirect("workbench:history", game)
    return redirect(start_draft(cast(User, request.user), game, RESTORED, edits))
