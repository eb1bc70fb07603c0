"""The lobby, and the two ways to start a match."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.services.guests import player_for
from core.forms import refusals_on
from core.polling import not_modified
from core.refusals import Refusal
from games.forms.options import OptionsForm
from games.rules.registry import GAMES, rulebook, rulebooks
from matches.forms import ChallengeForm, PlayNowForm
from matches.models import Match
from matches.queries import lists
from matches.queries.blocks import with_someone_kept_apart
from matches.queries.lobby import rows_for
from matches.queries.players import find_player
from matches.services.challenges import issue, play_now

ROWS_PER_PAGE = 20
RECENT_RESULTS = 5


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = _lists(request)
    lists = render_to_string("lobby/parts/lists.html", context, request)
    version = sha256(lists.encode()).hexdigest()[:16]
    if unchanged := not_modified(request, version):
        return unchanged
    return render(request, "lobby/index.html", context | {"lists": lists, "version": version, "books": rulebooks()})


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    book = rulebook(request.GET.get("game", GAMES[0]))
    data = request.POST if request.method == "POST" else None
    form = ChallengeForm(book.slug, request.user.pk, data, request.GET.get("team", ""))
    board = request.GET.get(book.board_word)
    options = OptionsForm(book.slug, request.user, data, initial={book.board_word: board} if board else {})
    invited = find_player(request.GET["player"]) if request.GET.get("player") else None
    if all([form.is_valid(), options.is_valid()]):
        with refusals_on(form):
            challenge = replace(form.challenge(options.options), invited=invited)
            return redirect("lobby:seat", issue(player_for(request), challenge).code)
    context = {"books": rulebooks(), "book": book, "form": form, "options": options, "invited": invited}
    return render(request, "lobby/new.html", context)


@require_POST
def now(request: HttpRequest) -> HttpResponse:
    form = PlayNowForm(request.POST)
    if not form.is_valid():
        raise Refusal("malformed", "Choose a game and an opponent.")
    return redirect("lobby:seat", play_now(player_for(request), **form.cleaned_data).code)


def _lists(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    found = {"challenges": lists.open_challenges(), "watch": lists.to_watch(user)}
    recent = Match.objects.none()
    if user.is_authenticated:
        found = {name: matches.exclude(seats__user=user) for name, matches in found.items()}
        found["challenges"] = found["challenges"].exclude(with_someone_kept_apart(user))
        found["mine"] = lists.under_way(user)
        recent = lists.recently_over(user)
    pages = {name: Paginator(each, ROWS_PER_PAGE).get_page(request.GET.get(name)) for name, each in found.items()}
    rows = {name: rows_for(page, user.pk) for name, page in pages.items()}
    mine = rows.pop("mine", [])
    return {
        "pages": pages,
        **rows,
        "your_turn": [row for row in mine if row.waits_for_you],
        "waiting": [row for row in mine if not row.waits_for_you],
        "recent": rows_for(recent[:RECENT_RESULTS], user.pk),
    }
