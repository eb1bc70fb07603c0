"""The tables of every game that has an armoury: weapons, rosters and their counters."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from accounts.names import name_key
from games.models import Counter, Roster, Weapon
from games.rules import gear
from games.rules.basics import Json
from games.rules.registry import rulebooks
from games.table import Edits, Rows, Table

MOST_WEAPONS = 100
SLUG = re.compile(r"(?=.{1,50}\Z)[a-z0-9]+(-[a-z0-9]+)*")
# The special that uses each number, and the least that makes sense for it.
SPECIAL_NUMBERS = {
    "accuracy_bonus": (Weapon.Special.ACCURACY, 1),
    "splash_radius": (Weapon.Special.SPLASH, 1),
    "splash_roll": (Weapon.Special.SPLASH, 1),
    "splash_reduction": (Weapon.Special.SPLASH, 0),
}


def games_with_gear() -> list[str]:
    return [book.slug for book in rulebooks() if book.armoury]


class Weapons(Table):
    key = "weapons"
    label = "Weapons"
    model = Weapon
    columns = tuple(name for name in gear.Weapon.__struct_fields__ if name != "slug")
    note = (
        "WS is the damage of a hit, and DC is added to a defender's roll. Splash reaches its radius from the target, "
        "catches a bystander on its roll or more, and does WS less its reduction. "
        "A retired weapon leaves the shop and stays with its owners."
    )
    # A saved loadout is legal only while its guns stay guns.
    fixed = ("kind",)
    retirement = {"retired": True}

    def read(self, snapshot: Json) -> Rows:
        return {row["slug"]: {column: row[column] for column in self.columns} for row in snapshot["weapons"]}

    def write(self, snapshot: Json, rows: Rows) -> None:
        weapons = [{"slug": slug} | row for slug, row in rows.items()]
        snapshot["weapons"] = sorted(weapons, key=lambda row: (row["kind"], row["price"], row["slug"]))

    def query(self, game: str) -> QuerySet[Weapon]:
        return Weapon.objects.filter(game=game)

    def new(self, game: str, key: str) -> Weapon:
        return Weapon(game=game, slug=key)

    def show(self, column: str, value: Any) -> str:
        return f"${value:,}" if column == "price" else super().show(column, value)

    def settle(self, before: Json | None, after: Json) -> Json:
        """A special that is taken away takes its numbers with it."""
        return after | {
            column: 0
            for column, (special, _) in SPECIAL_NUMBERS.items()
            if before and after["special"] != special and after[column] == before[column]
        }

    def faults(self, key: str, rows: Rows, before: Json | None) -> Iterator[tuple[str, str]]:
        row = rows[key]
        if before is None:
            yield from _newcomer_faults(key, len(rows))
        namesakes = [other for other in rows.values() if name_key(other["name"]) == name_key(row["name"])]
        if not row["retired"] and sum(not other["retired"] for other in namesakes) > 1:
            yield "name", "Another weapon on sale has this name."
        yield from _kind_faults(row)
        for column, (special, least) in SPECIAL_NUMBERS.items():
            if row["special"] == special and row[column] < least:
                yield column, f"The special “{special.label}” needs at least {least} here."
            elif row["special"] != special and row[column]:
                yield column, f"Only the special “{special.label}” uses this. Choose that special, or put 0."


def _newcomer_faults(slug: str, count: int) -> Iterator[tuple[str, str]]:
    if not SLUG.fullmatch(slug):
        yield "slug", "Use up to 50 small letters, digits and hyphens, as in plasma-gun."
    elif Weapon.objects.filter(slug=slug).exists():
        yield "slug", "A weapon of another game has this slug."
    if count > MOST_WEAPONS:
        yield "name", f"A game may have {MOST_WEAPONS} weapons at most. Edit a retired one instead."


def _kind_faults(row: Json) -> Iterator[tuple[str, str]]:
    if row["kind"] == Weapon.Kind.GUN:
        if not row["range"]:
            yield "range", "A gun needs a range of at least 1."
        if row["defence"]:
            yield "defence", "A gun has no DC. Put 0."
    else:
        if row["range"]:
            yield "range", "A hand weapon has no range. Put 0."
        if row["special"]:
            yield "special", "Only a gun can have a special."


class Rosters(Table):
    key = "rosters"
    label = "Rosters"
    model = Roster
    columns = ("name",)

    def read(self, snapshot: Json) -> Rows:
        return {roster["slug"]: {"name": roster["name"]} for roster in snapshot["rosters"]}

    def write(self, snapshot: Json, rows: Rows) -> None:
        for roster in snapshot["rosters"]:
            roster.update(rows.get(roster["slug"], {}))

    def query(self, game: str) -> QuerySet[Roster]:
        return Roster.objects.filter(game=game)

    def new(self, game: str, key: str) -> Roster:
        return Roster(game=game, slug=key)

    def faults(self, key: str, rows: Rows, before: Json | None) -> Iterator[tuple[str, str]]:
        if sum(name_key(row["name"]) == name_key(rows[key]["name"]) for row in rows.values()) > 1:
            yield "name", "Another roster has this name."


class Counters(Table):
    """A row's key is its roster and its number, as in marines-1."""

    key = "counters"
    label = "Counters"
    model = Counter
    columns = gear.Counter.__struct_fields__

    def read(self, snapshot: Json) -> Rows:
        return {key: dict(counter) for key, counter in _counters_in(snapshot)}

    def write(self, snapshot: Json, rows: Rows) -> None:
        for key, counter in _counters_in(snapshot):
            counter.update(rows.get(key, {}))

    def query(self, game: str) -> QuerySet[Counter]:
        return Counter.objects.filter(roster__game=game).select_related("roster")

    def key_of(self, stored: Counter) -> str:
        return f"{stored.roster.slug}-{stored.number}"

    def group_of(self, key: str, rows: Edits) -> str:
        return rows[Rosters.key][key.rpartition("-")[0]]["name"]

    def new(self, game: str, key: str) -> Counter:
        roster, _, number = key.rpartition("-")
        return Counter(roster=Roster.objects.get(slug=roster), number=int(number))


def _counters_in(snapshot: Json) -> Iterator[tuple[str, Json]]:
    for roster in snapshot["rosters"]:
        for number, counter in enumerate(roster["counters"], start=1):
            yield f"{roster['slug']}-{number}", counter


WEAPONS, ROSTERS, COUNTERS = Weapons(), Rosters(), Counters()
