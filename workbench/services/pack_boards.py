"""The boards in a pack. A saved board never changes, so an import only ever adds boards or offers them."""

import hashlib
import re

import msgspec

from accounts.models import User
from core.refusals import Conflict, Refusal
from games.models import Board
from games.queries.boards import find_board
from games.rules.basics import Json
from games.rules.registry import rulebook
from games.services import clean_board_name
from games.tables.current import current_tables
from workbench.services.pack_file import PackedBoard, bad_pack

SLUG = re.compile(r"[a-z0-9_-]{1,60}")


def boards_to_offer(game: str, packed: list[PackedBoard], tables: Json) -> list[Json]:
    """Those that this site does not offer yet, checked. Each keeps its slug unless another board has it."""
    book, found = rulebook(game), {}
    if len({board.slug for board in packed}) < len(packed):
        raise bad_pack(f"Two of its {book.board_word}s have the same slug.")
    for board in packed:
        try:
            if not SLUG.fullmatch(board.slug):
                raise Refusal("bad_slug", "A slug has up to 60 small letters, digits and hyphens.")
            name = clean_board_name(game, board.name)
            book.check_board(board.layout)
            book.check_pieces(board.layout, tables)
        except Refusal as refusal:
            raise bad_pack(f"Its {book.board_word} “{board.name[:40]}”: {refusal.detail}") from None
        layout = {key: value for key, value in board.layout.items() if key in book.boards[0].layout}
        same = {"game": game, "name": name, "layout": layout}
        slug = board.slug
        while _is_taken(game, slug) and _twin(slug, same) is None:
            # No chance enters into it, so importing the pack again finds the same board.
            code = hashlib.sha256(msgspec.json.encode([slug, same], order="sorted")).hexdigest()[:8]
            slug = f"{board.slug[:50]}-{code}"
        twin = _twin(slug, same)
        if twin is None or twin.shelved or not twin.public:
            found[slug] = {"slug": slug, "name": name, "layout": layout}
    return list(found.values())


def offer_boards(user: User, game: str, boards: list[Json]) -> None:
    """For a caller that has locked the tables and has already saved its edits to them."""
    book, tables = rulebook(game), current_tables(game)
    for board in boards:
        book.check_pieces(board["layout"], tables)
        same = {"game": game, "name": board["name"], "layout": board["layout"]}
        if twin := _twin(board["slug"], same):
            twin.public, twin.shelved = True, False
            twin.save(update_fields=["public", "shelved"])
        elif _is_taken(game, board["slug"]):
            detail = f"Another {book.board_word} has since taken the place of {board['name']}. Import the pack again."
            raise Conflict("edited_since", detail)
        else:
            Board.objects.create(slug=board["slug"], owner=user, public=True, **same)


def _twin(slug: str, same: Json) -> Board | None:
    """One that the site's owner has hidden stays hidden, so it does not count."""
    board = Board.objects.filter(slug=slug, hidden=False).first()
    return board if board and all(getattr(board, field) == value for field, value in same.items()) else None


def _is_taken(game: str, slug: str) -> bool:
    try:
        find_board(game, slug)
    except Refusal:
        return Board.objects.filter(slug=slug).exists()
    return True
