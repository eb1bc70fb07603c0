"""What a draft would change, and what has changed beneath it."""

from core.names import name_key
from games.rules.basics import Json
from games.tables.base import Edits
from games.tables.current import current_rows, snapshot_of, tables_of
from games.tables.editing import moved_on
from games.tables.slugs import slug_for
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


def displaced(draft: Draft, rows: Edits) -> list[Change]:
    """The rows that the draft adds, whose slugs have since gone to something of another name."""
    return [
        change
        for change in changes_in(draft)
        if change.before is None and change.table.retirement
        if (holder := rows[change.table.key].get(change.row))
        if name_key(holder["name"]) != name_key((holder | change.after)["name"])
    ]


def edits_on(draft: Draft, rows: Edits) -> Edits:
    """The draft's edits, with a free slug for each displaced row, so that adding one thing never overwrites another."""
    edits = draft.edits
    for change in displaced(draft, rows):
        table = change.table
        slug = slug_for(table, change.label, rows[table.key] | edits[table.key])
        edits = table.move(edits, change.row, slug)
    return edits


def drafted_rows(draft: Draft, rows: Edits) -> Edits:
    """The tables as the draft has them, unchecked."""
    drafted = {key: dict(table) for key, table in rows.items()}
    for key, edited in edits_on(draft, rows).items():
        for row, edit in edited.items():
            drafted[key][row] = drafted[key].get(row, {}) | edit
    return drafted


def overtaken(draft: Draft) -> list[Change]:
    """What others have published to the draft's rows since it was written."""
    rows = current_rows(draft.game)
    edits = edits_on(draft, rows)
    return [
        Change(change.table, change.row, change.before, rows[change.table.key][change.row])
        for change in changes_in(draft)
        if change.row in edits[change.table.key]
        if moved_on(draft.game, rows, {change.table.key: {change.row: change.before or {}}})
    ]


def tables_compared(draft: Draft) -> tuple[Json, Json]:
    """Today's tables, and those that publishing would leave."""
    rows = current_rows(draft.game)
    after = changed_rows(rows, changes_from(draft.game, rows, edits_on(draft, rows)))
    return snapshot_of(draft.game, rows), snapshot_of(draft.game, after)


def name_for(changes: list[Change]) -> str:
    labels = [change.label for change in changes] or ["No change"]
    return " and ".join(labels) if len(labels) <= 2 else f"{labels[0]} and {len(labels) - 1} more"
