"""The tables of every game that has an armoury: weapons, rosters and their counters."""

from collections.abc import Iterator
from itertools import count, takewhile
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Case, Q, QuerySet, When

from core.names import name_key
from core.refusals import Refusal
from games.models import Counter, Roster, Weapon
from games.rules import gear
from games.rules.basics import Json
from games.rules.effects.base import KINDS, Effect
from games.rules.effects.notation import read_effects, write_effects
from games.rules.errors import Malformed
from games.rules.registry import rulebooks
from games.tables.base import EditableTable, Edits, Rows
from games.tables.effects_input import EffectsInput

COPY_OF = "copy_of"
# The special that uses each number, and the least that makes sense for it.
SPECIAL_NUMBERS = {
    "accuracy_bonus": (Weapon.Special.ACCURACY, 1),
    "splash_radius": (Weapon.Special.SPLASH, 1),
    "splash_roll": (Weapon.Special.SPLASH, 1),
    "splash_reduction": (Weapon.Special.SPLASH, 0),
}


def games_with_gear() -> list[str]:
    return [book.slug for book in rulebooks() if book.armoury]


class Weapons(EditableTable):
    key = "weapons"
    label = "Weapons"
    model = Weapon
    columns = tuple(name for name in gear.Weapon.__struct_fields__ if name != "slug")
    note = (
        "WS is the damage of a hit, and DC is added to a defender's roll. Gear has effects, and no WS, range or DC. "
        "A retired weapon leaves the shop and stays with its owners."
    )
    # A saved loadout is legal only while its guns stay guns.
    fixed = ("kind",)
    retirement = {"retired": True}
    most_rows = 100

    def read(self, snapshot: Json) -> Rows:
        # A snapshot from before a column was added lacks it.
        defaults = self.defaults()
        return {row["slug"]: {key: row.get(key, defaults[key]) for key in self.columns} for row in snapshot["weapons"]}

    def write(self, snapshot: Json, rows: Rows) -> None:
        weapons = [{"slug": slug} | row for slug, row in rows.items()]
        snapshot["weapons"] = sorted(
            weapons, key=lambda row: (list(KINDS).index(row["kind"]), row["price"], row["slug"])
        )

    def query(self, game: str) -> QuerySet[Weapon]:
        gear_last = Q(kind=Weapon.Kind.GEAR)
        return Weapon.objects.filter(game=game).order_by(
            Case(When(gear_last, then=1), default=0), "kind", "price", "slug"
        )

    def new(self, game: str, key: str) -> Weapon:
        return Weapon(game=game, slug=key)

    def show(self, column: str, value: Any) -> str:
        if column == "effects":
            return _effects_in_words(value)
        return f"${value:,}" if column == "price" else super().show(column, value)

    def form_field(self, column: str) -> forms.Field:
        field = super().form_field(column)
        if column == "effects":
            field.widget = EffectsInput(field.widget.attrs)
        return field

    def clean(self, column: str, value: Any) -> Any:
        value = super().clean(column, value)
        if column != "effects":
            return value
        try:
            return write_effects(read_effects(value))
        except Malformed as error:
            raise ValidationError(str(error)) from None

    @property
    def grid_columns(self) -> tuple[str, ...]:
        return tuple(column for column in self.columns if self.grid_column(column) == column)

    def grid_column(self, column: str) -> str:
        return "effects" if column == "special" or column in SPECIAL_NUMBERS else column

    def to_grid(self, row: Json) -> Json:
        """One cell holds the special and the other effects alike."""
        row = self.defaults() | row
        numbers = [str(row[column]) for column in gear.SPECIALS.get(row["special"], ())]
        return row | {"effects": ", ".join(filter(None, [" ".join([row["special"], *numbers]), row["effects"]]))}

    def from_grid(self, cells: Json, before: Json | None) -> Json:
        """An effect that can be a special is stored as one, for the programs that read only that."""
        if before and cells["effects"] == self.to_grid(before)["effects"]:
            return {column: value for column, value in cells.items() if column != "effects"}
        try:
            effects = read_effects(cells["effects"] or "")
        except Malformed:
            # Checking the edit will say why.
            return cells
        edit: Json = {"special": ""} | dict.fromkeys(SPECIAL_NUMBERS, 0)
        able = [effect for effect in effects if effect.key in gear.SPECIALS]
        if special := max(able, key=lambda effect: effect.key == (before or {}).get("special"), default=None):
            effects.remove(special)
            edit |= {"special": special.key} | dict(zip(gear.SPECIALS[special.key], special.values, strict=True))
        return cells | edit | {"effects": write_effects(effects)}

    def settle(self, before: Json | None, after: Json) -> Json:
        """A special that is taken away takes its numbers with it."""
        return after | {
            column: 0
            for column, (special, _) in SPECIAL_NUMBERS.items()
            if before and after["special"] != special and after[column] == before[column]
        }

    def faults(self, key: str, rows: Rows, before: Json | None) -> Iterator[tuple[str, str]]:
        row = rows[key]
        if _has_namesake(key, rows):
            yield "name", "Another weapon on sale has this name."
        yield from _kind_faults(row)
        for column, (special, least) in SPECIAL_NUMBERS.items():
            if row["special"] == special and row[column] < least:
                yield column, f"The special “{special.label}” needs at least {least} here."
            elif row["special"] != special and row[column]:
                yield column, f"Only the special “{special.label}” uses this. Choose that special, or put 0."
        yield from _effect_faults(key, row)


def _effects_in_words(text: str) -> str:
    try:
        effects = read_effects(text)
    except Malformed:
        return text
    return ", ".join(map(_effect_in_words, effects)) or "none"


def _effect_in_words(effect: Effect) -> str:
    if len(effect.values) < 2:
        return " ".join([effect.name, *map(str, effect.values)])
    numbers = (f"{number.label}: {value}" for number, value in zip(effect.numbers(), effect.values, strict=True))
    return f"{effect.name} ({'; '.join(numbers)})"


def _effect_faults(slug: str, row: Json) -> Iterator[tuple[str, str]]:
    # The rules' own type needs a price, and a new row whose price is unsound has none.
    weapon = msgspec.convert(row | {"slug": slug, "price": 0}, gear.Weapon)
    only_special = weapon.special and not weapon.effects
    for fault in weapon.effect_faults():
        yield "special" if only_special else "effects", fault


def _has_namesake(key: str, rows: Rows) -> bool:
    """A retired row gives up its name."""
    names = [name_key(row["name"]) for row in rows.values() if not row["retired"]]
    return not rows[key]["retired"] and names.count(name_key(rows[key]["name"])) > 1


def _kind_faults(row: Json) -> Iterator[tuple[str, str]]:
    if row["kind"] == Weapon.Kind.GEAR:
        for column, heading in (("strength", "WS"), ("range", "range"), ("defence", "DC")):
            if row[column]:
                yield column, f"Gear has no {heading}. Put 0."
        return
    if not row["strength"]:
        yield "strength", "A weapon needs a WS of at least 1."
    if row["kind"] == Weapon.Kind.GUN:
        if not row["range"]:
            yield "range", "A gun needs a range of at least 1."
        if row["defence"]:
            yield "defence", "A gun has no DC. Put 0."
    elif row["range"]:
        yield "range", "A hand weapon has no range. Put 0."


class Rosters(EditableTable):
    key = "rosters"
    label = "Rosters"
    model = Roster
    columns = ("name", "retired")
    note = "A new roster's counters start as copies, which you can then edit. A retired roster stays with its teams."
    retirement = {"retired": True}
    most_rows = 20

    def read(self, snapshot: Json) -> Rows:
        return {row["slug"]: {column: row[column] for column in self.columns} for row in snapshot["rosters"]}

    def write(self, snapshot: Json, rows: Rows) -> None:
        printed = {roster["slug"]: roster for roster in snapshot["rosters"]}
        snapshot["rosters"] = [
            printed.get(slug, {"slug": slug, "counters": []}) | rows.get(slug, {}) for slug in printed | rows
        ]

    def query(self, game: str) -> QuerySet[Roster]:
        return Roster.objects.filter(game=game)

    def new(self, game: str, key: str) -> Roster:
        return Roster(game=game, slug=key)

    def questions(self, rows: Edits) -> dict[str, forms.Field]:
        choices = [(slug, f"Copy of {row['name']}") for slug, row in rows[self.key].items()]
        note = "Once it is added, edit its counters under Counters."
        return {COPY_OF: forms.ChoiceField(label="Counters", choices=choices, required=False, help_text=note)}

    def expand(self, rows: Edits, edits: Edits) -> Edits:
        """A new roster's counters are those of the one that it copies, renamed, under any cells that are given."""
        known, rosters, counters = rows[self.key], dict(edits.get(self.key, {})), dict(edits.get(Counters.key, {}))
        for slug in [slug for slug in rosters if slug not in known]:
            edit = rosters[slug] = dict(rosters[slug])
            source = edit.pop(COPY_OF, "") or next(iter(known))
            if not isinstance(source, str) or source not in known:
                raise Refusal("no_such_roster", f"The roster to copy must be one of: {', '.join(known)}.")
            # A faulty name is reported once, at the roster.
            name = self._name_in(edit) or "Counter"
            for number, counter in enumerate(_counters_of(source, rows[Counters.key]), start=1):
                key = f"{slug}-{number}"
                counters[key] = counter | {"name": _counter_name(name, number)} | counters.pop(key, {})
        return edits | {self.key: rosters, Counters.key: counters}

    def follow(self, rows: Edits, edits: Edits) -> Edits:
        """Counters that are still named after their roster are renamed with it."""
        counters = dict(edits.get(Counters.key, {}))
        for slug, edit in edits.get(self.key, {}).items():
            name = self._name_in(edit)
            if not name or slug not in rows[self.key]:
                continue
            for number, counter in enumerate(_counters_of(slug, rows[Counters.key]), start=1):
                key = f"{slug}-{number}"
                old, new = _counter_name(rows[self.key][slug]["name"], number), _counter_name(name, number)
                given = counters.get(key, {})
                if new != old and counter["name"] == old and given.get("name", old) == old:
                    counters[key] = given | {"name": new}
        return edits | {Counters.key: counters}

    def move(self, edits: Edits, old: str, new: str) -> Edits:
        counters = {}
        for key, edit in edits.get(Counters.key, {}).items():
            roster, _, number = key.rpartition("-")
            counters[f"{new}-{number}" if roster == old else key] = edit
        return super().move(edits, old, new) | {Counters.key: counters}

    def _name_in(self, edit: Json) -> str:
        """Empty unless the edit gives a sound name."""
        try:
            return self.clean("name", edit.get("name"))
        except ValidationError:
            return ""

    def faults(self, key: str, rows: Rows, before: Json | None) -> Iterator[tuple[str, str]]:
        if _has_namesake(key, rows):
            yield "name", "Another roster has this name."
        if all(row["retired"] for row in rows.values()):
            yield "retired", "New teams need a roster, so the last one on offer cannot be retired."


class Counters(EditableTable):
    """A row's key is its roster and its number, as in marines-1."""

    key = "counters"
    label = "Counters"
    model = Counter
    columns = gear.Counter.__struct_fields__

    def read(self, snapshot: Json) -> Rows:
        return {
            f"{roster['slug']}-{number}": dict(counter)
            for roster in snapshot["rosters"]
            for number, counter in enumerate(roster["counters"], start=1)
        }

    def write(self, snapshot: Json, rows: Rows) -> None:
        rows = self.read(snapshot) | rows
        for roster in snapshot["rosters"]:
            roster["counters"] = _counters_of(roster["slug"], rows)

    def query(self, game: str) -> QuerySet[Counter]:
        return Counter.objects.filter(roster__game=game).select_related("roster")

    def key_of(self, stored: Counter) -> str:
        return f"{stored.roster.slug}-{stored.number}"

    def group_of(self, key: str, rows: Edits) -> str:
        return rows[Rosters.key][key.rpartition("-")[0]]["name"]

    def may_add(self, key: str, rows: Edits, edits: Edits) -> bool:
        """Only with its roster, which has as many counters as the first."""
        roster, _, number = key.rpartition("-")
        return roster in edits.get(Rosters.key, {}) and f"{next(iter(rows[Rosters.key]))}-{number}" in rows[self.key]

    def new(self, game: str, key: str) -> Counter:
        roster, _, number = key.rpartition("-")
        return Counter(roster=Roster.objects.get(slug=roster), number=int(number))


def _counter_name(roster_name: str, number: int) -> str:
    return f"{roster_name[:37].strip()} {number}"


def _counters_of(roster: str, rows: Rows) -> list[Json]:
    return [dict(rows[key]) for key in takewhile(rows.__contains__, (f"{roster}-{number}" for number in count(1)))]


WEAPONS, ROSTERS, COUNTERS = Weapons(), Rosters(), Counters()
