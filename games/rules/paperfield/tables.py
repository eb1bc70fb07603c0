"""The numbers an admin may edit: units, structures and dice faces."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from games.rules.basics import Json, read
from games.rules.dice import Die, Face
from games.rules.errors import Malformed

DieName = Literal["construction", "movement", "firing", "damage"]

FACES_ON_A_DIE = 6
CONSTRUCTION_DICE = 3
COVER = 1
MOST_REACH = 20
MOST_UNITS = 20
LONGEST_NAME = 40


class Kind(Struct, frozen=True):
    """A row of the unit or structure table."""

    slug: str
    name: str
    reach: int
    strength: int


class UnitKind(Kind, frozen=True):
    # New fields cannot have it. It still plays on those that do.
    retired: bool = False


UNITS = (
    UnitKind("tank", "Tank", 6, 5),
    UnitKind("assault-gun", "Assault gun", 7, 4),
    UnitKind("artillery", "Artillery", 8, 3),
    UnitKind("rocket-truck", "Rocket truck", 9, 2),
)
STRUCTURES = (Kind("tent", "Tent", 0, 2), Kind("bridge", "Bridge", 0, 4), Kind("base", "Base", 0, 6))
DICE: dict[DieName, tuple[Face, ...]] = {
    "construction": ("blank", "blank", "build", "build", "build", "build"),
    "movement": ("tool", 2, 3, 4, 5, 6),
    "firing": (0, 1, 1, 1, 2, 2),
    "damage": ("gear", 2, 3, 4, 5, 6),
}
# The symbols and the numbers that each die may carry.
ALLOWED_FACES: dict[DieName, tuple[tuple[str, ...], range]] = {
    "construction": (("blank", "build"), range(0)),
    "movement": (("tool",), range(1, 13)),
    "firing": ((), range(5)),
    "damage": (("gear",), range(1, 13)),
}


class TableFault(Malformed):
    """Nonsense in a table. An editor can show it at the `column` of the `row` (a slug, or a die's name)."""

    def __init__(self, sentence: str, row: str = "", column: str = "") -> None:
        super().__init__(sentence)
        self.row = row
        self.column = column


class Tables(Struct, frozen=True):
    units: tuple[UnitKind, ...] = UNITS
    structures: tuple[Kind, ...] = STRUCTURES
    dice: dict[DieName, tuple[Any, ...]] = {}

    @property
    def units_on_offer(self) -> list[UnitKind]:
        return [unit for unit in self.units if not unit.retired]

    def die(self, name: DieName) -> Die:
        return Die(name, self.dice.get(name, DICE[name]))

    def as_json(self) -> Json:
        return {
            "units": [msgspec.structs.asdict(kind) for kind in self.units],
            "structures": [msgspec.structs.asdict(kind) for kind in self.structures],
            "dice": {name: list(self.die(name).faces) for name in DICE},
        }


def number_on(face: Face) -> int:
    """What a face counts for. A symbol counts 0."""
    return face if isinstance(face, int) else 0


def check_tables(data: object) -> Tables:
    """Read `{"units", "structures", "dice"}`, or raise `Malformed`. A table or die left out is the shipped one."""
    tables = read(data, Tables, "The table of units, structures and dice")
    for name in DICE:
        _check_die(name, tables.die(name).faces)
    _check_rows(tables.units, UNITS, "unit", MOST_UNITS)
    _check_rows(tables.structures, STRUCTURES, "structure", len(STRUCTURES))
    hardest_hit = max(map(number_on, tables.die("damage").faces))
    for unit in tables.units:
        if any(unit.slug == structure.slug for structure in STRUCTURES):
            raise TableFault(f"A unit cannot be called {unit.slug}, as a structure is.", unit.slug, "name")
        if not 1 <= unit.reach <= MOST_REACH:
            raise TableFault(f"{unit.name}: reach must be from 1 to {MOST_REACH}.", unit.slug, "reach")
        _check_strength(unit, hardest_hit, cover=COVER)
    for structure in tables.structures:
        if structure.reach:
            raise TableFault(f"{structure.name}: a structure never fires, so its reach is 0.", structure.slug, "reach")
        _check_strength(structure, hardest_hit, cover=0)
    return tables


def _check_rows(rows: Sequence[Kind], shipped: Sequence[Kind], word: str, most: int) -> None:
    slugs, needed = {kind.slug for kind in rows}, [kind.slug for kind in shipped]
    if len(slugs) < len(rows) or not slugs.issuperset(needed):
        raise TableFault(f"The {word} table needs exactly one row for each {word}, including: {', '.join(needed)}.")
    if len(rows) > most:
        raise TableFault(f"The {word} table may have {most} rows at most.")
    names: set[str] = set()
    for kind in rows:
        if not kind.name.strip() or len(kind.name) > LONGEST_NAME or not kind.name.isprintable():
            raise TableFault(f"A {word}'s name must be 1 to {LONGEST_NAME} printable characters.", kind.slug, "name")
        if isinstance(kind, UnitKind) and kind.retired:
            continue
        if kind.name.casefold() in names:
            raise TableFault(f"Two {word}s are called {kind.name}. Give each its own name.", kind.slug, "name")
        names.add(kind.name.casefold())


def _check_strength(kind: Kind, hardest_hit: int, cover: int) -> None:
    if kind.strength < 1:
        raise TableFault(f"{kind.name}: strength must be at least 1.", kind.slug, "strength")
    if kind.strength + cover > hardest_hit:
        raise TableFault(
            f"{kind.name}: with a strength above {hardest_hit - cover} it could not be destroyed"
            f"{' in cover' if cover else ''}, since the damage die goes no higher than {hardest_hit}.",
            kind.slug,
            "strength",
        )


def _check_die(name: DieName, faces: Sequence[Any]) -> None:
    symbols, numbers = ALLOWED_FACES[name]
    if len(faces) != FACES_ON_A_DIE:
        raise TableFault(f"The {name} die needs {FACES_ON_A_DIE} faces, not {len(faces)}.", name, "faces")
    if not all(face in symbols or (type(face) is int and face in numbers) for face in faces):
        allowed = [*symbols, f"a whole number from {numbers[0]} to {numbers[-1]}"] if numbers else symbols
        raise TableFault(f"Each face of the {name} die must be {' or '.join(allowed)}.", name, "faces")
    if name == "construction" and "build" not in faces:
        raise TableFault("The construction die needs a build face, or nothing could be built.", name, "faces")
    if numbers and not any(map(number_on, faces)):
        raise TableFault(f"The {name} die needs a number above 0, or it would never do anything.", name, "faces")
    if name == "damage" and len(set(faces)) == 1:
        raise TableFault("The damage die needs two different faces, to decide who starts.", name, "faces")
