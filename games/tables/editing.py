"""The one way that a game's tables change: checked, all or nothing, and written to their history."""

from django.db import transaction

from accounts.access import require_admin
from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict
from games.rules.registry import GAMES
from games.tables.base import Edits
from games.tables.current import current_rows, printed_rows, tables_of
from games.tables.validation import BadEdits, Change, Fault, changes_from

__all__ = ["BadEdits", "Change", "Fault", "apply_edits", "current_rows", "preview_edits", "restore_printed_tables"]

LONGEST_REASON = 100
RESTORED = "Restored as printed"


def preview_edits(game: str, edits: Edits) -> list[Change]:
    return changes_from(game, current_rows(game), edits)


@transaction.atomic
def apply_edits(user: User, game: str, edits: Edits, seen: Edits | None = None, reason: str = "") -> list[Change]:
    """`seen` holds values as the editor last saw them, which must still hold. An empty row was absent."""
    require_admin(user)
    reason = clean_name(reason, "A reason", LONGEST_REASON) if reason.strip() else ""
    rows = _locked_rows(game)
    if moved := moved_on(game, rows, seen or {}):
        detail = f"Someone has changed {', '.join(moved)} since you began. Nothing was saved: look at their edit first."
        raise Conflict("edited_since", detail)
    changes = changes_from(game, rows, edits)
    _save(user, game, changes, reason)
    return changes


def moved_on(game: str, rows: Edits, seen: Edits) -> list[str]:
    """The names of the rows that are no longer as `seen`."""
    return [
        table.name_of(key, now)
        for table in tables_of(game).values()
        for key, then in seen.get(table.key, {}).items()
        if (now := rows[table.key].get(key)) and (not then or now | then != now)
    ]


def printed_edits(game: str) -> Edits:
    """The edits that bring back every printed value, and retire whatever has been added."""
    printed, rows = printed_rows(game), current_rows(game)
    return {
        key: {row: table.restoration(values) for row, values in rows[key].items()} | printed[key]
        for key, table in tables_of(game).items()
    }


@transaction.atomic
def restore_printed_tables(game: str | None = None, user: User | None = None) -> list[Change]:
    """Restore one game's tables or every game's, even in an empty database. With no `user` the site is the author."""
    if user:
        require_admin(user)
    restored = []
    for slug in [game] if game else GAMES:
        rows, edits = _locked_rows(slug), printed_edits(slug)
        changes = [
            Change(table, key, before, after)
            for table in tables_of(slug).values()
            for key, edit in edits[table.key].items()
            if (after := ((before := rows[table.key].get(key)) or {}) | edit) != before
        ]
        _save(user, slug, changes, RESTORED)
        restored += changes
    return restored


def _locked_rows(game: str) -> Edits:
    for table in tables_of(game).values():
        list(table.query(game).select_for_update(of=["self"], no_key=True).order_by("pk"))
    # Read again, since whoever held the lock may have added rows.
    return current_rows(game)


def _save(user: User | None, game: str, changes: list[Change], reason: str) -> None:
    stored = {table: table.stored(game) for table in {change.table for change in changes}}
    for change in changes:
        row = stored[change.table].get(change.row) or change.table.new(game, change.row)
        for column, value in change.after.items():
            setattr(row, column, value)
        row._history_user, row._change_reason = user, reason
        row.save()
