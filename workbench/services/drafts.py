"""An edit's life before it is published. A draft changes nothing that players see."""

from django.db import transaction
from django.utils import timezone

from accounts.access import require_admin
from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict, Missing
from games.tables.base import Edits
from games.tables.current import current_rows, tables_of
from games.tables.editing import LONGEST_REASON, apply_edits
from games.tables.validation import changes_from, edits_of
from workbench.models import Draft
from workbench.queries.drafts import drafted_rows, edits_on, name_for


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
    edits = edits_on(draft, rows)
    draft.seen = {}
    draft.version += 1
    return _fill(draft, draft.name, edits, rows)


@transaction.atomic
def publish(user: User, draft: Draft, version: int | None = None) -> Draft:
    draft = _open(user, draft, version)
    apply_edits(user, draft.game, draft.edits, draft.seen, draft.name)
    draft.published_at = timezone.now()
    draft.save()
    return draft


@transaction.atomic
def discard(user: User, draft: Draft) -> None:
    _open(user, draft, None).delete()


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
