"""What a draft would change, and what has changed beneath it."""

from games.rules.basics import Json
from games.tables.current import current_rows, snapshot_of, tables_of
from games.tables.editing import moved_on
from games.tables.validation import Change, changed_rows, changes_from
from workbench.models import Draft


def changes_in(draft: Draft) -> list[Change]:
    """The draft as it was written, whatever has happened to the tables since."""
    return [
        Change(table, row, before or None, before | edit)
        for key, table in tables_of(draft.game).items()
        for row, edit in draft.edits.get(key, {}).items()
        # The table may have gained a column since.
        for before in [draft.seen[key][row] and table.defaults() | draft.seen[key][row]]
    ]


def overtaken(draft: Draft) -> list[Change]:
    """What others have published to the draft's rows since it was written."""
    rows = current_rows(draft.game)
    return [
        Change(change.table, change.row, change.before, rows[change.table.key][change.row])
        for change in changes_in(draft)
        if moved_on(draft.game, rows, {change.table.key: {change.row: change.before or {}}})
    ]


def tables_compared(draft: Draft) -> tuple[Json, Json]:
    """Today's tables, and those that publishing would leave."""
    rows = current_rows(draft.game)
    after = changed_rows(rows, changes_from(draft.game, rows, draft.edits))
    return snapshot_of(draft.game, rows), snapshot_of(draft.game, after)


def name_for(changes: list[Change]) -> str:
    labels = [change.label for change in changes] or ["No change"]
    return " and ".join(labels) if len(labels) <= 2 else f"{labels[0]} and {len(labels) - 1} more"
