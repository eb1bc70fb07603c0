"""The one way that a game's tables change: checked, all or nothing, and written to their history."""

from typing import Any

from django.db import transaction

from accounts.access import require_admin
from accounts.models import User
from core.names import clean_name
from core.refusals import Conflict
from games.rules.registry import GAMES
from games.tables.base import Edits
from games.tables.current import current_rows, printed_rows, tables_of
from games.tables.validation import Change, changed_rows, changes_from

LONGEST_REASON = 100
RESTORED = "Restored as printed"


def preview_edits(game: str, edits: Edits) -> list[Change]:
    return changes_from(game, current_rows(game), edits)


class LockedTables:
    """A game's tables, read once and held until the transaction ends. Get them from `lock_tables`."""

    def __init__(self, game: str, user: User | None) -> None:
        self.game, self.user = game, user
        tables = tables_of(game)
        # No row is ever deleted, so every editor of this game waits for the same first row.
        for table in list(tables.values())[:1]:
            table.query(game).select_for_update(of=["self"], no_key=True).order_by("pk").values("pk").first()
        self._stored = {key: table.stored(game) for key, table in tables.items()}
        self.rows: Edits = {
            key: {row: table.values_of(stored) for row, stored in self._stored[key].items()}
            for key, table in tables.items()
        }

    def check(self, edits: Edits, seen: Edits | None = None) -> list[Change]:
        """`seen` holds values as the editor last saw them, which must still hold. An empty row was absent."""
        if moved := moved_on(self.game, self.rows, seen or {}):
            names = ", ".join(moved)
            detail = f"Someone has changed {names} since you began. Nothing was saved: look at their edit first."
            raise Conflict("edited_since", detail)
        return changes_from(self.game, self.rows, edits)

    def save(self, changes: list[Change], reason: str = "") -> None:
        reason = clean_name(reason, "A reason", LONGEST_REASON) if reason.strip() else ""
        for change in changes:
            stored = self._stored[change.table.key]
            row = stored[change.row] = stored.get(change.row) or change.table.new(self.game, change.row)
            for column, value in change.after.items():
                setattr(row, column, value)
            row._history_user, row._change_reason = self.user, reason
            row.save()
        self.rows = changed_rows(self.rows, changes)

    def instance(self, table: str, row: str) -> Any:
        """The model instance that holds a row."""
        return self._stored[table][row]


def lock_tables(user: User, game: str) -> LockedTables:
    """Call it inside a transaction."""
    require_admin(user)
    return LockedTables(game, user)


@transaction.atomic
def apply_edits(user: User, game: str, edits: Edits, seen: Edits | None = None, reason: str = "") -> list[Change]:
    tables = lock_tables(user, game)
    changes = tables.check(edits, seen)
    tables.save(changes, reason)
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
        tables = LockedTables(slug, user)
        rows, edits = tables.rows, printed_edits(slug)
        changes = [
            Change(table, key, before, after)
            for table in tables_of(slug).values()
            for key, edit in edits[table.key].items()
            if (after := ((before := rows[table.key].get(key)) or {}) | edit) != before
        ]
        tables.save(changes, RESTORED)
        restored += changes
    return restored
