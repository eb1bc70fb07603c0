"""The optional weapons and gear that come with the site."""

from typing import cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from games.queries.catalogue import book_or_404
from workbench.queries.expansions import stocks
from workbench.services.expansions import draft_adding, draft_retiring


@require_safe
def show(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    if not (found := stocks(game)):
        raise Http404
    return render(request, "workbench/expansions.html", {"book": book, "tab": "expansions", "stocks": found})


@require_POST
def add(request: HttpRequest, game: str, expansion: str) -> HttpResponse:
    return redirect(draft_adding(cast(User, request.user), book_or_404(game).slug, expansion))


@require_POST
def retire(request: HttpRequest, game: str, expansion: str) -> HttpResponse:
    return redirect(draft_retiring(cast(User, request.user), book_or_404(game).slug, expansion))
