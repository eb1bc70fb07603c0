"""Rules and printable kits, with the tables that apply to `?match=`, `?team=` or `?circuit=`."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.boards.pictures import artist_of
from games.queries.catalogue import book_or_404
from games.rules.rulebook import Rulebook
from games.tables.current import current_tables
from games.views.rules import Edition, print_page, rules_page
from matches.models import Match, Setup
from teams.models import Circuit, Team, tables_for

PINNED = "These are the tables that the league pinned for its season."
FROZEN = "These are the tables that this match was given when it started."


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    return rules_page(request, book, _edition(request, book))


@require_safe
def print_and_play(request: HttpRequest, game: str) -> HttpResponse:
    book = book_or_404(game)
    return print_page(request, book, _edition(request, book))


def _edition(request: HttpRequest, book: Rulebook) -> Edition:
    if code := _parameter(request, "match", r"[a-z0-9]{1,12}"):
        match = get_object_or_404(Match, code=code, game=book.slug)
        board = match.options.get(book.board_word, "")
        if setup := Setup.objects.filter(match=match).first():
            return Edition(artist_of(book.slug).tables_in(setup.data), FROZEN, {"match": code}, board)
        return _circuit_edition(book, match.circuit, {"match": code}, board)
    if pk := _parameter(request, "team", r"[0-9]{1,15}"):
        team = get_object_or_404(Team, pk=pk, game=book.slug)
        edition = _circuit_edition(book, team.circuit, {"team": pk})
        # A team can still read and print its own roster once that is retired.
        for roster in edition.tables.get("rosters", []):
            if roster["slug"] == team.roster:
                roster["retired"] = False
        return edition
    if pk := _parameter(request, "circuit", r"[0-9]{1,15}"):
        return _circuit_edition(book, get_object_or_404(Circuit, pk=pk), {"circuit": pk})
    return Edition(current_tables(book.slug))


def _circuit_edition(book: Rulebook, circuit: Circuit | None, query: dict[str, str], board: str = "") -> Edition:
    tables = tables_for(book.slug, circuit)
    # A circuit does not record its game, but another game's tables have other names.
    if not tables.keys() & book.printed_tables().keys():
        raise Http404
    return Edition(tables, PINNED if circuit and circuit.tables else "", query, board)


def _parameter(request: HttpRequest, name: str, pattern: str) -> str:
    value = request.GET.get(name, "")
    if value and not re.fullmatch(pattern, value):
        raise Http404
    return value
