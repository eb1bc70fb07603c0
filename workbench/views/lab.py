"""The lab's runs, and its estimates for boards."""

from typing import cast

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from core.refusals import Refusal
from games import models
from games.queries.boards import find_board
from games.queries.catalogue import book_or_404
from games.rules.rulebook import Board
from games.tables.current import current_tables
from workbench.forms.trials import TrialForms
from workbench.models import Trial
from workbench.queries.evidence import evidence_for
from workbench.queries.trials import latest_of
from workbench.services.trials import cancel_trial, start_trial

PAGE = 12


@require_safe
def boards(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    made = models.Board.objects.filter(game=game, shelved=False, hidden=False).select_related("owner").order_by("-pk")
    page = Paginator(made, PAGE).get_page(request.GET.get("page"))
    shown: list[Board | models.Board] = [*(book.boards if page.number == 1 else ()), *page]
    runs = Trial.objects.filter(game=game, draft=None, status=Trial.Status.FINISHED, board__in=[b.slug for b in shown])
    latest = {trial.board: trial for trial in runs.defer("plan").order_by("pk")}
    cards = [(board, latest.get(board.slug)) for board in shown]
    return render(request, "workbench/boards.html", {"book": book, "tab": "boards", "cards": cards, "page": page})


def board(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    book, user = book_or_404(game), cast(User, request.user)
    try:
        ground = find_board(game, slug)
    except Refusal:
        raise Http404 from None
    trial, earlier = latest_of(Trial.objects.filter(game=game, draft=None, board=slug))
    lab = TrialForms(game, user, request.POST if request.method == "POST" else None, trial, board=slug)
    if lab.is_valid():
        start_trial(user, game, **lab.terms)
        return redirect(f"{request.path}#lab")
    context = {
        "book": book,
        "board": ground,
        "record": next((record for record in evidence_for(game).boards if record.slug == slug), None),
        "lab": lab,
        "trial": trial,
        "earlier": earlier,
        "out_of_date": trial and trial.plan["before"] != current_tables(game),
    }
    return render(request, "workbench/board.html", context)


@require_safe
def trial(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Trial, pk=pk)
    return render(request, "workbench/trial.html", {"book": run.rulebook, "trial": run})


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled by a page that shows a run under way. Once it has ended, the whole page is drawn again."""
    run = Trial.objects.filter(pk=pk).first()
    if run is None or not run.under_way:
        return HttpResponse(headers={"HX-Refresh": "true"})
    return render(request, "workbench/parts/run.html", {"trial": run})


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Trial, pk=pk)
    cancel_trial(cast(User, request.user), run)
    return redirect(run.draft) if run.draft else redirect("workbench:board", run.game, run.board)
