"""Exporting a game's tables, art and boards as one file, and importing such a file into a draft."""

from collections.abc import Collection
from typing import cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from accounts.access import require_admin
from accounts.models import User
from core.consistent_reads import consistent_read
from core.refusals import Refusal
from core.spreadsheets.downloads import export_turn
from games.models import Board
from games.queries.art import tables_with_art
from games.rules.registry import GAMES, rulebook
from games.tables.base import Edits
from games.tables.current import current_rows, snapshot_of, tables_of
from games.tables.editing import lock_tables
from games.tables.validation import changed_rows, changes_from
from uploads.models import Picture
from uploads.services.encoding import MOST_BYTES, encode_picture
from workbench.models import Draft
from workbench.queries.art import uploads_of
from workbench.services.art import Prepared
from workbench.services.art_frames import SIDE
from workbench.services.drafts import start_draft
from workbench.services.pack_boards import boards_to_offer
from workbench.services.pack_file import (
    FORMAT,
    MOST_PIXELS,
    VERSION,
    Manifest,
    PackedBoard,
    PackReader,
    bad_pack,
    write_pack,
)

PARTS = ("tables", "art", "boards")


def export_pack(user: User, game: str, parts: Collection[str] = PARTS) -> bytes:
    require_admin(user)
    manifest, pngs = Manifest(format=FORMAT, version=VERSION, game=game), {}
    with consistent_read():
        if "tables" in parts:
            manifest.tables = current_rows(game)
        if "art" in parts:
            manifest.art, uploads = {}, uploads_of(game)
            kept = Picture.objects.filter(pk__in=[art.picture_id for art in uploads.values()])
            by_digest = dict(kept.values_list("digest", "png"))
            for (table, key), art in sorted(uploads.items()):
                name = manifest.art.setdefault(table, {})[key] = f"art/{table}/{key}.webp"
                pngs[name] = bytes(by_digest[art.picture_id])
        if "boards" in parts:
            offered = Board.objects.filter(game=game, public=True, shelved=False, hidden=False)
            manifest.boards = [PackedBoard(*board) for board in offered.values_list("slug", "name", "layout")]
    return write_pack(manifest, pngs)


def import_pack(user: User, game: str, data: bytes, keep_others: bool = False, name: str = "") -> Draft:
    """A draft that makes the site match the pack. With `keep_others`, what the pack lacks is left as it is."""
    require_admin(user)
    pack = PackReader(data)
    manifest, rows = pack.manifest, current_rows(game)
    if manifest.game != game:
        if manifest.game not in GAMES:
            raise bad_pack(f"It is for “{manifest.game[:40]}”, and this site’s games are: {', '.join(GAMES)}.")
        theirs, ours = rulebook(manifest.game).name, rulebook(game).name
        raise Refusal("wrong_game", f"This pack is for {theirs}, and not for {ours}.")
    edits = _edits(game, rows, manifest.tables or {}, keep_others)
    changes = changes_from(game, rows, edits)
    after = changed_rows(rows, changes)
    boards = boards_to_offer(game, manifest.boards or [], snapshot_of(game, after))
    seen = {place: art.picture_id for place, art in uploads_of(game).items()}
    art = {} if manifest.art is None else _art(game, pack, after, seen, keep_others)
    if not (changes or boards or art):
        raise Refusal("nothing_new", "This site already has everything in that pack, so no draft was made.")
    with transaction.atomic():
        # So that no picture is forgotten between being found here and being named by the draft.
        lock_tables(user, game)
        draft = start_draft(user, game, name.strip() or "Imported pack", edits, rows)
        for (table, key), prepared in art.items():
            saved = prepared.save() if prepared else {"picture": "", "framed": {}}
            draft.art.setdefault(table, {})[key] = saved | {"seen": seen.get((table, key), "")}
        draft.boards, draft.row_order = boards, {table: list(keys) for table, keys in after.items()}
        draft.save()
    return draft


def _edits(game: str, rows: Edits, packed: Edits, keep_others: bool) -> Edits:
    """No row can be deleted, so one that the pack lacks is retired."""
    edits = {key: dict(given) for key, given in packed.items()}
    for table in tables_of(game).values():
        if table.key in packed and table.retirement and not keep_others:
            for key, row in rows[table.key].items():
                edits[table.key].setdefault(key, table.restoration(row))
    return edits


def _art(
    game: str, pack: PackReader, rows: Edits, seen: dict[tuple[str, str], str], keep_others: bool
) -> dict[tuple[str, str], Prepared | None]:
    """The art that would change, by table and row. None goes back to the drawn art."""
    named = {(table, key): file for table, files in (pack.manifest.art or {}).items() for key, file in files.items()}
    art: dict[tuple[str, str], Prepared | None] = {} if keep_others else dict.fromkeys(seen.keys() - named.keys())
    for (table, key), file in named.items():
        if table not in tables_with_art(game) or key not in rows[table]:
            raise bad_pack(f"It has art for “{key[:50]}”, which is in neither its tables nor this site’s.")
        data = pack.read(file, MOST_BYTES)
        try:
            picture = encode_picture(data, SIDE, MOST_PIXELS)
        except Refusal as refusal:
            raise bad_pack(f"{file[:80]}: {refusal.detail}") from None
        if picture.digest != seen.get((table, key)):
            art[table, key] = Prepared.of(game, table, key, rows[table][key], picture)
    return art


def pack_download(request: HttpRequest, game: str) -> HttpResponse:
    """The parts that `?parts=` names, or all of them."""
    parts = {part for given in request.GET.getlist("parts", list(PARTS)) for part in given.split(",") if part}
    if not parts or not parts <= set(PARTS):
        raise Refusal("bad_parts", f"Choose what to export, from: {', '.join(PARTS)}.")
    with export_turn(request):
        data = export_pack(cast(User, request.user), game, parts)
    headers = {"Content-Disposition": f'attachment; filename="{game}-pack.zip"'}
    return HttpResponse(data, content_type="application/zip", headers=headers)
