"""Rules and printable kits, with the tables that apply to `?match=`, `?team=` or `?circuit=`."""

import re

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from core.money import dollars
from games.boards.pictures import artist_of
from games.queries.catalogue import book_or_404
from games.queries.differences import differences
from games.rules.basics import Json
from games.rules.rulebook import Rulebook
from games.tables.current import tables_of
from games.views.rules import Edition, print_page, rules_page
from leagues.models import Season
from matches.access import find_match
from matches.models import Setup
from teams.access import hidden_circuits, team_to_show
from teams.models import Circuit, Equipment, Team, tables_for

PINNED = "These are the tables that the league pinned for its season."
OWN = "These are the league’s own tables."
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
        match = find_match(code, request.user)
        if match.game != book.slug:
            raise Http404
        board = match.options.get(book.board_word, "")
        if setup := Setup.objects.filter(match=match).first():
            tables = artist_of(book.slug).tables_in(setup.data)
            return Edition(tables, FROZEN, {"match": code}, board, match.options, phrases=_money_phrases(match.circuit))
        teams = Team.objects.filter(pk__in=match.seats.values("team"))
        return _circuit_edition(book, match.circuit, teams, {"match": code}, match.options)
    if pk := _parameter(request, "team", r"[0-9]{1,15}"):
        team = team_to_show(request.user, int(pk), Team.objects.filter(game=book.slug))
        return _circuit_edition(book, team.circuit, Team.objects.filter(pk=pk), {"team": pk})
    if pk := _parameter(request, "circuit", r"[0-9]{1,15}"):
        circuit = get_object_or_404(Circuit.objects.exclude(pk__in=hidden_circuits(request.user)), pk=pk)
        return _circuit_edition(book, circuit, Team.objects.filter(circuit=circuit), {"circuit": pk})
    return _circuit_edition(book, None, Team.objects.none(), {})


def _circuit_edition(
    book: Rulebook, circuit: Circuit | None, teams: QuerySet[Team], query: dict[str, str], options: Json | None = None
) -> Edition:
    if options is None and circuit:
        seasons = Season.objects.filter(circuit=circuit, league__game=book.slug)
        options = seasons.values_list("options", flat=True).first()
    board = (options or {}).get(book.board_word, "")
    # A circuit does not record its game, but another game's tables have other names.
    for own in (circuit.tables, circuit.own_edits) if circuit else ():
        if own and not own.keys() & {*book.printed_tables(), *tables_of(book.slug)}:
            raise Http404
    tables = tables_for(book.slug, circuit)
    if book.armoury:
        tables = _gear_in_use(tables, teams)
    if circuit is None:
        return Edition(tables, "", query, board, options)
    note = OWN if circuit.own_edits else PINNED if circuit.tables else ""
    differing = differences(book.slug, circuit.tables, circuit.own_edits)
    return Edition(tables, note, query, board, options, differing, _money_phrases(circuit))


def _money_phrases(circuit: Circuit | None) -> dict[str, str]:
    return {f"money.{key}": dollars(getattr(circuit, key)) for key in ("starting_money", "losers_grant") if circuit}


def _gear_in_use(tables: Json, teams: QuerySet[Team]) -> Json:
    """The tables with a retired weapon or roster shown only if one of the teams still has it."""
    owned = set(Equipment.objects.filter(team__in=teams, returned_at=None).values_list("weapon__slug", flat=True))
    fielded = set(teams.values_list("roster", flat=True))
    return tables | {
        "weapons": [weapon for weapon in tables["weapons"] if not weapon["retired"] or weapon["slug"] in owned],
        "rosters": [
            roster | {"retired": False} if roster["slug"] in fielded else roster for roster in tables["rosters"]
        ],
    }


def _parameter(request: HttpRequest, name: str, pattern: str) -> str:
    value = request.GET.get(name, "")
    if value and not re.fullmatch(pattern, value):
        raise Http404
    return value
