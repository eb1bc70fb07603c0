"""A game's rules and its printable kit. Whoever calls these says which tables apply."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import urlencode
from msgspec import Struct

from games.boards.pictures import artist_of
from games.boards.printing import cut_into_sheets
from games.forms.printing import PARTS, SQUARES_MM, PrintForm
from games.queries.boards import board_or_404, boards_for
from games.queries.differences import Differing
from games.queries.rules_text import phrases_of, render_rules
from games.rules.basics import Json
from games.rules.options import RuleSet, with_defaults
from games.rules.rulebook import Rulebook


class Edition(Struct, frozen=True):
    """The tables that apply to a reader."""

    tables: Json
    # A sentence on whose they are, unless they are the site's current ones.
    note: str = ""
    # The query parameters that lead to the same tables on another page.
    query: dict[str, str] = {}
    board: str = ""
    # The options of the match or league that the reader came from.
    options: Json | None = None
    # How a league's tables differ from the site's.
    differences: list[Differing] = []
    # What else the rules' prose should say for this reader, such as a league's starting money.
    phrases: dict[str, str] = {}

    @property
    def query_string(self) -> str:
        return f"?{urlencode(self.query)}" if self.query else ""


def rules_page(request: HttpRequest, book: Rulebook, edition: Edition) -> HttpResponse:
    artist = artist_of(book.slug)
    shipped = [(board, artist.summary(edition.tables, board.layout)) for board in book.boards]
    context = {"book": book, "edition": edition, "shipped": shipped, "rules": edition.options}
    context |= artist.page_context(edition.tables, book.boards[0].layout)
    phrases = phrases_of(book.slug, edition.tables) | edition.phrases
    text = render_rules(book.slug, lambda name: render_to_string(f"{book.slug}/tables/{name}.html", context), phrases)
    return render(request, "games/rules.html", context | {"text": text})


def print_page(request: HttpRequest, book: Rulebook, edition: Edition) -> HttpResponse:
    rule_set, rules = _rules_to_print(book, edition, request.GET.get("rules", ""))
    board = board_or_404(book, request.GET.get("board") or edition.board or book.starting_board(rule_set))
    book.check_pieces(board.layout, edition.tables)
    offered = boards_for(book.slug, request.user)
    square, parts = PrintForm(request.GET).chosen()
    context = {
        "rule_set": rule_set,
        "rules": rules,
        "has_own_rules": edition.options is not None and book.rule_set_of(edition.options) is None,
        "book": book,
        "edition": edition,
        "board": board,
        "offered": offered if board in offered else [*offered, board],
        "square": square,
        "squares": SQUARES_MM,
        "parts": parts,
        "all_parts": PARTS,
        "sheets": cut_into_sheets(book.slug, board.layout, square),
    }
    context |= artist_of(book.slug).page_context(edition.tables, board.layout)
    return render(request, f"{book.slug}/print.html", context)


def _rules_to_print(book: Rulebook, edition: Edition, asked: str) -> tuple[RuleSet | None, Json]:
    """The plain choice that was asked for, or else the edition's own rules, or else those that pages start on."""
    rule_set = book.find_rule_set(asked)
    if rule_set is None and edition.options is not None:
        return book.rule_set_of(edition.options), with_defaults(book.options, edition.options)
    rule_set = rule_set or book.rule_sets[0]
    return rule_set, with_defaults(book.options, book.house_rules(rule_set))
