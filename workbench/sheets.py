"""Turns a sheet of weapons into edits for `games.tables.editing`, which does all the checking and saving."""

import hashlib
import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Unpack

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from core.names import name_key
from core.refusals import Conflict, Missing
from core.spreadsheets.columns import Column, Layout
from core.spreadsheets.downloads import download, export_turn
from core.spreadsheets.faults import BadCell, Faults, quoted
from core.spreadsheets.reader import Reading, read_sheet
from core.spreadsheets.sheet import Row, Sheet
from core.spreadsheets.writer import Value, Worksheet
from games.models import Weapon
from games.rules.basics import Json
from games.rules.registry import rulebooks
from games.rules.rulebook import Rulebook
from games.tables.base import Edits, Rows
from games.tables.current import current_rows
from games.tables.editing import lock_tables
from games.tables.gear import SPECIAL_NUMBERS, WEAPONS
from games.tables.slugs import slug_for
from games.tables.validation import BadEdits, Change, changes_from

COLUMNS = [
    Column("slug", ("id", "code")),
    Column(
        "name",
        ("weapon", "weapon name", "gun", "hand weapon", "item"),
        required=True,
        unless=(("slug",),),
        fallbacks=("weapons", "guns", "hand weapons", "items"),
    ),
    Column("kind", ("type", "weapon type")),
    Column("price", ("cost", "dollars")),
    Column("strength", ("ws", "weapon strength", "damage")),
    Column("range"),
    Column("defence", ("dc", "defense")),
    Column("special", ("special rule", "ability")),
    *(Column(name, (WEAPONS.heading(name),)) for name in SPECIAL_NUMBERS),
    Column("effects", ("effect", "other effects", "more effects")),
    Column("retired"),
]
NEVER_EMPTY = ("price", "strength")
# Columns that most weapons have no use for. An empty cell is 0.
EMPTY_IS_ZERO = ("range", "defence", *SPECIAL_NUMBERS)
KINDS = {word: kind.value for kind in Weapon.Kind for word in (kind.value, kind.label)} | {"melee": "hand"}
SPECIALS = {word: each.value for each in Weapon.Special for word in (each.value, each.label)} | {"none": ""}
SPECIAL_HINT = (
    f"Leave it empty, or write one of: {', '.join(Weapon.Special.values)}. Any others go in a column headed effects."
)
YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "x", "retired"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)
PRINTED_BONUS = re.compile(r"\+? ?(\d{1,2}) accuracy", re.IGNORECASE)
REASON = "Imported from a spreadsheet"


@dataclass(frozen=True)
class WeaponImport:
    changes: list[Change]
    unchanged: int
    notes: list[str]
    layout: Layout

    @property
    def digest(self) -> str:
        """Stands for these very changes, so that what is confirmed is what was previewed."""
        return hashlib.sha256(repr([(each.row, each.before, each.after) for each in self.changes]).encode()).hexdigest()


def armed_book(game: str) -> Rulebook:
    for book in rulebooks():
        if book.slug == game and book.armoury:
            return book
    raise Missing("not_found", "No game of that name has a weapon table.")


def weapon_file(request: HttpRequest, game: str, extension: str) -> HttpResponse:
    name = f"{armed_book(game).name} weapons"

    def cell(column: str, value: Value) -> Value:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return None if column in (*EMPTY_IS_ZERO, "strength") and not value else value

    with export_turn(request):
        weapons = current_rows(game)[WEAPONS.key]
        rows = [[slug, *(cell(column, row[column]) for column in WEAPONS.columns)] for slug, row in weapons.items()]
        return download([Worksheet("Weapons", ["slug", *WEAPONS.columns], rows)], name, extension)


def preview_weapons(game: str, data: bytes, **reading: Unpack[Reading]) -> WeaponImport:
    return _plan(game, current_rows(game), read_sheet(data, COLUMNS, "weapons", **reading))


def import_weapons(user: User, game: str, data: bytes, digest: str = "", **reading: Unpack[Reading]) -> WeaponImport:
    """`digest` is that of the preview which the admin saw, if they asked for one."""
    sheet = read_sheet(data, COLUMNS, "weapons", **reading)
    with transaction.atomic():
        tables = lock_tables(user, game)
        plan = _plan(game, tables.rows, sheet)
        if digest and digest != plan.digest:
            detail = "The table has changed since your preview. Nothing was saved: preview it again."
            raise Conflict("edited_since", detail)
        tables.save(plan.changes, REASON)
    return plan


def _plan(game: str, rows: Edits, sheet: Sheet) -> WeaponImport:
    weapons, faults = rows[WEAPONS.key], Faults()
    edits: Rows = {}
    numbers: dict[str, int] = {}
    for row in sheet.rows:
        with faults.of_row(row.number):
            slug = _identify(row, weapons, edits)
            if numbers.setdefault(slug, row.number) != row.number:
                raise BadCell(f"This weapon is already in row {numbers[slug]}.")
            if slug not in weapons:
                _check_newcomer(sheet, row, weapons)
            edits[slug] = _edit(sheet, row, weapons.get(slug))
    changes = _check(game, rows, edits, numbers, faults)
    notes = list(sheet.notes)
    if absent := [weapon["name"] for slug, weapon in weapons.items() if slug not in edits]:
        notes.append(f"Not in the sheet, and left as they are: {', '.join(absent)}.")
    return WeaponImport(changes, len(edits) - len(changes), notes, sheet.layout)


def _check(game: str, rows: Edits, edits: Rows, numbers: dict[str, int], faults: Faults) -> list[Change]:
    try:
        changes = changes_from(game, rows, {WEAPONS.key: edits})
    except BadEdits as bad:
        if not all(fault.row in numbers for fault in bad.faults):
            raise
        for fault in bad.faults:
            heading = f"{WEAPONS.heading(fault.column)}: " if fault.column else ""
            faults.add(numbers[fault.row], heading + fault.message)
    faults.refuse_if_any()
    return changes


def _identify(row: Row, weapons: Rows, edits: Rows) -> str:
    """The slug in the row, or else that of the weapon with the row's name, or else a new one."""
    if slug := row.text("slug"):
        return "-".join(_spelling(slug).split())
    name = _spelling(row.text("name", required=True))
    on_sale_first = sorted(weapons.items(), key=lambda item: item[1]["retired"])
    for slug, weapon in [*on_sale_first, *edits.items()]:
        if _spelling(weapon.get("name", "")) == name:
            return slug
    if (slug := "-".join(name.split())) in weapons:
        return slug
    return slug_for(WEAPONS, name, weapons | edits)


def _check_newcomer(sheet: Sheet, row: Row, weapons: Rows) -> None:
    """A weapon that the table lacks is often a misspelling of one that it has."""
    written = row.text("name") or row.text("slug")
    names = {_spelling(weapon["name"]): weapon["name"] for weapon in weapons.values()}
    alike = [quoted(names[close]) for close in get_close_matches(_spelling(written)[:100], names, n=1, cutoff=0.8)]
    if lacking := [column for column in ("name", *_never_empty(row, None)) if not row.text(column)]:
        hint = f" Did you mean {alike[0]}?" if alike else ""
        raise BadCell(f"{quoted(written)} is not in the table.{hint} A new weapon needs its {' and '.join(lacking)}.")
    if alike:
        sheet.notes.append(f"The new weapon {quoted(written)} is spelled much like {alike[0]}.")


def _kind(row: Row) -> str | None:
    return row.choice("kind", KINDS, "Write gun, hand or gear.")


def _never_empty(row: Row, before: Json | None) -> tuple[str, ...]:
    """Gear has no strength."""
    is_gear = (before["kind"] if before else _kind(row)) == Weapon.Kind.GEAR
    return ("price",) if is_gear else NEVER_EMPTY


def _spelling(name: str) -> str:
    return name_key(re.sub(r"[-_‐–]", " ", name))


def _edit(sheet: Sheet, row: Row, before: Json | None) -> Json:
    """A column that the sheet does not have keeps its value."""
    edit: Json = {}
    name = row.text("name", required=before is None)
    # A name that only finds its weapon, in whatever letter case, does not rename it.
    if name and (before is None or (row.text("slug") and name != before["name"])):
        edit["name"] = name
    for column in (*NEVER_EMPTY, *EMPTY_IS_ZERO):
        if column in _never_empty(row, before) and (column in sheet.columns or before is None):
            edit[column] = row.whole_number(column, required=True)
        elif column in sheet.columns:
            edit[column] = row.whole_number(column) or 0
    if kind := _kind(row):
        edit["kind"] = kind
    elif before is None:
        edit["kind"] = Weapon.Kind.GUN.value if edit.get("range") else Weapon.Kind.HAND.value
    if bonus := PRINTED_BONUS.fullmatch(row.text("special")):
        edit |= {"special": Weapon.Special.ACCURACY.value, "accuracy_bonus": int(bonus[1])}
    elif "special" in sheet.columns:
        edit["special"] = row.choice("special", SPECIALS, SPECIAL_HINT) or ""
    if "effects" in sheet.columns:
        edit["effects"] = row.text("effects")
    if "retired" in sheet.columns:
        edit["retired"] = bool(row.choice("retired", YES_OR_NO, "Write yes or no."))
    return edit
