"""Who changed what in a game's tables, and taking a change back."""

from dataclasses import dataclass
from datetime import datetime

from accounts.access import require_admin
from accounts.models import User
from core.refusals import Conflict, Missing, Refusal
from games.rules.basics import Json
from games.tables.base import Edits
from games.tables.current import current_rows, printed_rows, tables_of
from games.tables.editing import apply_edits, moved_on
from games.tables.validation import Change


@dataclass(frozen=True)
class Revision:
    id: int
    change: Change
    at: datetime
    by: str | None
    reason: str

    @property
    def undoing(self) -> Json:
        before = self.change.before
        return (
            {column: before[column] for column in self.change.changed} if before else self.change.table.retirement or {}
        )

    def as_edits(self, values: Json) -> Edits:
        return {self.change.table.key: {self.change.row: values}}

    def stands(self, game: str, rows: Edits) -> bool:
        """Whether the cells that it changed still hold what it put there."""
        return not moved_on(game, rows, self.as_edits(self.wrote))

    @property
    def wrote(self) -> Json:
        return {column: self.change.after[column] for column in self.undoing}


def revisions(game: str) -> list[Revision]:
    """Every edit since the tables were printed, newest first."""
    found = []
    printed = printed_rows(game)
    for table in tables_of(game).values():
        keys = {stored.pk: key for key, stored in table.stored(game).items()}
        last = dict(printed[table.key])
        for record in table.model.history.filter(id__in=keys).select_related("history_user").order_by("history_id"):
            key, values = keys[record.id], table.values_of(record)
            if values != last.get(key):
                by = record.history_user.username if record.history_user else None
                change = Change(table, key, last.get(key), values)
                found.append(Revision(record.pk, change, record.history_date, by, record.history_change_reason or ""))
            last[key] = values
    return sorted(found, key=lambda revision: (revision.at, revision.id), reverse=True)


def revert(user: User, game: str, table: str, revision_id: int) -> list[Change]:
    """Put back the cells that one edit changed. A row that it added is retired."""
    require_admin(user)
    revision = next((r for r in revisions(game) if (r.change.table.key, r.id) == (table, revision_id)), None)
    if revision is None:
        raise Missing("no_such_edit", "The history has no such edit.")
    if not revision.undoing:
        raise Refusal("not_revertible", f"{revision.change.label} has no earlier values to go back to.")
    if not revision.stands(game, current_rows(game)):
        raise Conflict("edited_since", f"{revision.change.label} has changed again since. Revert the newer edit first.")
    reason = f"Reverted the edit of {revision.at:%Y-%m-%d %H:%M} UTC"
    return apply_edits(user, game, revision.as_edits(revision.undoing), revision.as_edits(revision.wrote), reason)
