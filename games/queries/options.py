"""A game's options with its board, checked and put into words."""

from collections.abc import Mapping
from typing import Any

from core.refusals import Refusal
from games.queries.boards import find_board, find_shown_board
from games.rules.basics import Json
from games.rules.errors import RuleError
from games.rules.options import RuleSet, read_options
from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from games.tables.base import Edits
from games.tables.current import current_rows, snapshot_of
from games.tables.overlay import BAN, banned


def resolve_options(game: str, given: Mapping[str, Any]) -> Json:
    """Every option's value and the board's slug, checked. A `preset` supplies values that `given` may override."""
    book = rulebook(game)
    chosen = dict(given)
    if preset := chosen.pop("preset", None):
        if not isinstance(preset, str) or preset not in book.presets:
            raise Refusal("no_such_preset", f"The presets of {book.name} are: {', '.join(book.presets)}.")
        chosen = book.presets[preset] | chosen
    board = find_board(game, chosen.pop(book.board_word, book.boards[0].slug))
    values = read_options(book.options, chosen)
    book.check_options(values, board.layout)
    return values | {book.board_word: board.slug}


def starting_options(game: str, rules: str = "") -> Json:
    """The house rules of one of a game's plain choices, or else of the one that pages start on."""
    book = rulebook(game)
    return book.house_rules(_rule_set(book, rules))


def starting_options_and_board(game: str, rules: str = "") -> Json:
    book = rulebook(game)
    return starting_options(game, rules) | {book.board_word: book.starting_board(_rule_set(book, rules))}


def _rule_set(book: Rulebook, slug: str) -> RuleSet:
    return book.find_rule_set(slug) or book.rule_sets[0]


def require_board_shown(game: str, options: Json, unless_in: Json | None = None) -> None:
    """Refuse resolved options whose board is hidden, unless it is the one that the earlier options `unless_in` had."""
    word = rulebook(game).board_word
    if options[word] != (unless_in or {}).get(word):
        find_shown_board(game, options[word])


def check_pinned(game: str, options: Json, pinned: Json | None) -> None:
    """Refuse resolved options whose board is too new for a league's pinned tables. The site's own lack nothing."""
    if pinned:
        book = rulebook(game)
        try:
            book.check_pieces(find_board(game, options[book.board_word]).layout, pinned)
        except RuleError as error:
            raise Refusal("not_in_pinned_tables", f"This season has pinned its tables. {error}") from None


def check_bans(game: str, options: Json, own_edits: Edits) -> None:
    """Refuse resolved options whose board has a piece that the league has banned."""
    bans = [(table, key) for table in own_edits for key in sorted(banned(own_edits, table))]
    if not bans:
        return
    book, rows = rulebook(game), current_rows(game)
    board = find_board(game, options[book.board_word])
    allowed = {
        table: {key: row | {BAN: False} if BAN in row else row for key, row in rows[table].items()} for table in rows
    }
    for table, key in bans:
        # The rules know which pieces a board has, and will not have a retired one on a new board.
        without = allowed | {table: allowed[table] | {key: rows[table][key] | {BAN: True}}}
        try:
            book.check_pieces(board.layout, snapshot_of(game, without), new=True)
        except RuleError:
            name, word = rows[table][key]["name"], book.board_word
            detail = f"A league cannot both ban the {name} and play on {board.name}, which has one."
            raise Refusal("banned", f"{detail} Choose a {word} without it, or leave it unbanned.") from None


def summarise_options(game: str, options: Json) -> list[str]:
    """Resolved options as short phrases for a player."""
    book = rulebook(game)
    return [find_board(game, options[book.board_word]).name, *book.describe(options)]
