"""A league's own edits, laid over the site's tables or over those that it has pinned.

Only the cells that the league changed are kept, so every other cell follows what lies beneath. Among them `retired`
means banned, which is stricter: a banned weapon is left out of the tables, so that even its owners cannot field it.
"""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from games.rules.basics import Json
from games.tables.base import Edits
from games.tables.current import current_rows, snapshot_of, tables_of
from games.tables.gear import WEAPONS
from games.tables.validation import BadEdits, Change, Fault, changed_rows, changes_from

BAN = "retired"
# Receipts, records and art go by the site's names.
SITE_ONLY = "name"


def banned(own: Edits, table: str) -> set[str]:
    return {key for key, edit in own.get(table, {}).items() if edit.get(BAN)}


def without_bans(own: Edits) -> Edits:
    return {
        table: kept
        for table, rows in own.items()
        if (kept := {key: cells for key, edit in rows.items() if (cells := _unbanned(edit))})
    }


def _unbanned(edit: Json) -> Json:
    return {column: value for column, value in edit.items() if column != BAN}


def _as_a_ban(fault: Fault) -> Fault:
    return fault._replace(message=fault.message.replace("be retired", "be banned")) if fault.column == BAN else fault


class Overlay:
    def __init__(self, game: str, pinned: Json | None, own: Edits) -> None:
        self.game, self.own = game, own
        self.beneath = _rows_in(game, pinned) if pinned else current_rows(game)
        # What is in force, and the league's edits that are not, because they no longer fit what lies beneath.
        self.in_force: Edits
        self.set_aside: Edits
        self.in_force, self.set_aside = msgspec.json.decode(_lay(game, msgspec.json.encode([self.beneath, own])))

    @property
    def rows(self) -> Edits:
        """As an organiser edits them, with `retired` true only for what the league itself has banned."""
        bans = {table: banned(self.own, table) - banned(self.set_aside, table) for table in self.in_force}
        return {
            table: {key: row | {BAN: key in bans[table]} if BAN in row else row for key, row in rows.items()}
            for table, rows in self.in_force.items()
        }

    def snapshot(self) -> Json:
        snapshot = snapshot_of(self.game, self.in_force)
        if bans := banned(self.own, WEAPONS.key):
            snapshot[WEAPONS.key] = [weapon for weapon in snapshot[WEAPONS.key] if weapon["slug"] not in bans]
        return snapshot

    def edited(self, edits: Edits) -> Edits:
        """The league's own edits once these are made too, or `BadEdits`. Those that were set aside are dropped."""
        if faults := list(self._beyond_a_league(edits)):
            raise BadEdits(self.game, faults)
        # Lifting a ban does not bring back what the site has retired.
        checked = {
            table: {
                key: edit | {BAN: self.beneath[table][key].get(BAN, False)} if edit.get(BAN) is False else edit
                for key, edit in rows.items()
            }
            if table in self.beneath
            else rows
            for table, rows in edits.items()
        }
        try:
            after = changed_rows(self.in_force, changes_from(self.game, self.in_force, checked))
        except BadEdits as refusal:
            raise BadEdits(self.game, [_as_a_ban(fault) for fault in refusal.faults]) from None
        own: Edits = {}
        for table, rows in self.rows.items():
            for key, row in rows.items():
                beneath, given = self.beneath[table][key], edits.get(table, {}).get(key, {})
                # A cell stays the league's own even while the site happens to agree with it.
                kept = {
                    name: value for name, value in self.own.get(table, {}).get(key, {}).items() if name not in given
                }
                cells = {
                    column: value
                    for column, value in after[table][key].items()
                    if column != BAN and (value != beneath[column] or kept.get(column) == value)
                }
                if given.get(BAN, row.get(BAN)):
                    cells[BAN] = True
                if cells:
                    own.setdefault(table, {})[key] = cells
        return own

    def adopted(self, wanted: Edits) -> tuple[Edits, list[str]]:
        """The part of another site's league's edits that fits here, and the names of the rows that do not."""
        faulty = {(fault.table, fault.row) for fault in self._beyond_a_league(wanted)}
        aside = Overlay(self.game, snapshot_of(self.game, self.beneath), wanted).set_aside
        faulty |= {(table, key) for table, rows in aside.items() for key in rows}
        sound = {
            table: {key: edit for key, edit in rows.items() if (table, key) not in faulty}
            for table, rows in wanted.items()
            if table in self.beneath
        }
        names = sorted(key[:50].replace("-", " ") for _, key in faulty)
        try:
            return self.edited(sound), names
        except BadEdits:
            return {}, ["all of them"]

    def _beyond_a_league(self, edits: Edits) -> Iterator[Fault]:
        for table in self.beneath.keys() & edits.keys():
            for key, edit in edits[table].items():
                row = self.beneath[table].get(key)
                if row is None:
                    yield Fault(table, key, "", "This season has no such row, and only the site’s admins can add one.")
                elif SITE_ONLY in row and edit.get(SITE_ONLY, row[SITE_ONLY]) != row[SITE_ONLY]:
                    yield Fault(table, key, SITE_ONLY, "Only the site’s admins can change a name.")


def changes_between(game: str, before: Edits, after: Edits) -> list[Change]:
    """The rows that both have and that differ, in table order."""
    return [
        Change(table, key, before[table.key][key], row)
        for table in tables_of(game).values()
        for key, row in after[table.key].items()
        if before[table.key].get(key, row) != row
    ]


def _rows_in(game: str, snapshot: Json) -> Edits:
    """A snapshot that was pinned long ago may lack a column that its table has since gained."""
    tables = tables_of(game)
    filled = snapshot | {
        key: [table.defaults() | row for row in snapshot[key]]
        for key, table in tables.items()
        if isinstance(snapshot.get(key), list)
    }
    return {key: table.read(filled) for key, table in tables.items()}


@lru_cache(maxsize=128)
def _lay(game: str, encoded: bytes) -> bytes:
    """As many of the edits as make sound tables, and the rest. It is cached because every shop and match asks."""
    rows, own = msgspec.json.decode(encoded)
    if (whole := _with(game, rows, own)) is not None:
        return msgspec.json.encode([whole, {}])
    waiting = [
        (table, key, cells)
        for table, edited in own.items()
        for key, edit in edited.items()
        for cells in ({BAN: True} if edit.get(BAN) else {}, _unbanned(edit))
        if cells
    ]
    # One edit may need another, as a stronger unit needs a better damage die, so they are tried until none fits.
    while True:
        left = []
        for table, key, cells in waiting:
            if (after := _with(game, rows, {table: {key: cells}})) is None:
                left.append((table, key, cells))
            else:
                rows = after
        if len(left) == len(waiting):
            break
        waiting = left
    aside: Edits = {}
    for table, key, cells in waiting:
        aside.setdefault(table, {}).setdefault(key, {}).update(cells)
    return msgspec.json.encode([rows, aside])


def _with(game: str, rows: Edits, edits: Edits) -> Edits | None:
    if any(key not in rows.get(table, {}) for table, edited in edits.items() for key in edited):
        return None
    try:
        return changed_rows(rows, changes_from(game, rows, edits))
    except BadEdits:
        return None
