"""An edit's life before it is published. A draft changes nothing that players see."""

from django.db import transaction
from django.utils import timezone

from accounts.access import require_admin
from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict, Missing
from games.tables.base import Edits
from games.tables.current import current_rows, tables_of
from games.tables.editing import LONGEST_REASON, apply_edits, lock_tables
from games.tables.validation import changes_from, edits_of
from workbench.models import Draft
from workbench.queries.art import art_changes, uploads_of
from workbench.queries.drafts import displaced, drafted_rows, edits_on, name_for
from workbench.services.art import art_in, forget_pictures, put_art
from workbench.services.pack_boards import offer_boards


def start_draft(user: User, game: str, name: str, edits: Edits, rows: Edits | None = None) -> Draft:
    """`rows` are the tables as the editor saw them, if that was some time ago."""
    require_admin(user)
    return _fill(Draft(game=game, author=user, seen={}), name, edits, rows)


@transaction.atomic
def revise_draft(
    user: User, draft: Draft, name: str, edits: Edits, rows: Edits | None = None, version: int | None = None
) -> Draft:
    draft = _open(user, draft, version)
    draft.version += 1
    rows = rows or current_rows(draft.game)
    drafted = drafted_rows(draft, rows)
    for table in tables_of(draft.game).values():
        edits = table.follow(drafted, edits)
    return _fill(draft, name, edits, rows)


@transaction.atomic
def catch_up(user: User, draft: Draft, version: int | None = None) -> Draft:
    """Accept the tables as they now stand as the draft's starting point."""
    draft = _open(user, draft, version)
    rows = current_rows(draft.game)
    if (draft.art or draft.boards) and displaced(draft, rows):
        detail = "The pack’s art and boards go by short names that are now taken. Discard this, and import it again."
        raise Conflict("edited_since", detail)
    edits = edits_on(draft, rows)
    uploads = uploads_of(draft.game)
    for table, pictures in draft.art.items():
        for key, art in pictures.items():
            art["seen"] = uploads[table, key].picture_id if (table, key) in uploads else ""
    draft.seen = {}
    draft.version += 1
    return _fill(draft, draft.name, edits, rows)


@transaction.atomic
def publish(user: User, draft: Draft, version: int | None = None) -> Draft:
    draft = _open(user, draft, version)
    lock_tables(user, draft.game)
    art = art_changes(draft)
    if moved := [change.name for change in art if change.overtaken]:
        detail = f"Someone has changed the art of {', '.join(moved)} since this draft was made. Nothing was saved."
        raise Conflict("edited_since", detail)
    apply_edits(user, draft.game, _in_order(draft), draft.seen, draft.name)
    for change in art:
        put_art(draft.game, change.table, change.row, draft.art[change.table][change.row])
    offer_boards(user, draft.game, draft.boards)
    draft.published_at = timezone.now()
    draft.save()
    return draft


@transaction.atomic
def discard(user: User, draft: Draft) -> None:
    draft = _open(user, draft, None)
    draft.delete()
    if draft.art:
        lock_tables(user, draft.game)
        forget_pictures(art_in(draft.art))


def _in_order(draft: Draft) -> Edits:
    """Rows are listed in the order in which they were added, and PostgreSQL does not keep the order of JSON keys."""
    return {
        table: {key: rows[key] for key in draft.row_order.get(table, ()) if key in rows} | rows
        for table, rows in draft.edits.items()
    }


def _open(user: User, draft: Draft, version: int | None) -> Draft:
    require_admin(user)
    locked = Draft.objects.select_for_update().filter(pk=draft.pk).first()
    if locked is None:
        raise Missing("no_such_draft", "This draft has been discarded.")
    if locked.published_at:
        raise Conflict("already_published", "This draft has already been published.")
    if version not in (None, locked.version):
        raise Conflict("draft_changed", "This draft has changed since you opened it. Look it over again first.")
    return locked


def _fill(draft: Draft, name: str, edits: Edits, rows: Edits | None) -> Draft:
    changes = changes_from(draft.game, rows or current_rows(draft.game), edits)
    seen: Edits = {}
    drafted = edits_of(changes)
    for change in changes:
        # A row keeps the values it was first drafted from, so that revising never hides another admin's edit.
        first = draft.seen.get(change.table.key, {}).get(change.row, change.before or {})
        seen.setdefault(change.table.key, {})[change.row] = first
        if not first:
            # An added row is kept whole, even where it agrees with one that has since taken its slug.
            drafted[change.table.key][change.row] = change.after
    draft.edits, draft.seen = drafted, seen
    draft.name = clean_name(name, "A draft's name", LONGEST_REASON) if name.strip() else name_for(changes)
    draft.save()
    return draft
