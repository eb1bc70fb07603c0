"""The shipped fields, and what makes a field of a player's own playable."""

from msgspec import Struct

from games.rules.basics import SIDES, Side, read
from games.rules.errors import Illegal, Malformed
from games.rules.paperfield.field import LAND_SIZE, RIVER, Field, Land, land_of, read_field
from games.rules.paperfield.tables import UNITS, Tables
from games.rules.rulebook import Board

LONGEST_SIDE = 9
# What one base land holds, around its base.
LARGEST_FORCE = LAND_SIZE * LAND_SIZE - 1


class Layout(Struct, frozen=True):
    lands: list[list[str]]
    force: dict[str, int]


def _board(slug: str, name: str, lands: str, force: tuple[int, ...]) -> Board:
    rows = [line.split() for line in lands.strip().splitlines()]
    return Board(slug, name, {"lands": rows, "force": {unit.slug: n for unit, n in zip(UNITS, force, strict=True)}})


BOARDS = (
    _board(
        "two-rivers",
        "Two Rivers",
        """
        plain   red-base   plain
        river   bridge     river
        hamlet  town       hamlet
        river   bridge     river
        plain   blue-base  plain
        """,
        force=(2, 2, 1, 1),
    ),
    _board(
        "the-road",
        "The Road",
        """
        red-base
        plain
        hamlet
        town
        hamlet
        plain
        blue-base
        """,
        force=(1, 1, 2, 1),
    ),
    _board(
        "four-camps",
        "Four Camps",
        """
        red-base   plain   hamlet  plain   red-base
        plain      plain   plain   plain   plain
        plain      hamlet  town    hamlet  plain
        plain      plain   plain   plain   plain
        blue-base  plain   hamlet  plain   blue-base
        """,
        force=(2, 2, 2, 1),
    ),
)


def check_layout(data: object) -> Layout:
    """Read a layout, or raise a `RuleError` that says what to change."""
    layout = read(data, Layout, "The field")
    field = read_field(layout.lands, LONGEST_SIDE)
    _check_town(field)
    _check_bases(field)
    _check_ways(field)
    _check_force(layout.force)
    return layout


def check_units(force: dict[str, int], tables: Tables, new: bool = False) -> None:
    """A force may be older or newer than the tables, so only a `new` one is held to what they offer."""
    units = {unit.slug: unit for unit in tables.units}
    for slug, count in force.items():
        if slug not in units and new:
            offered = ", ".join(unit.slug for unit in tables.units_on_offer)
            raise Malformed(f"There is no unit called {slug[:40]!r}. The units are: {offered}.")
        if slug not in units and count:
            name = slug[:50].replace("-", " ")
            raise Illegal(f"This field has a unit, {name}, that is newer than the tables in use. Choose another field.")
        if new and count and units[slug].retired:
            raise Illegal(f"{units[slug].name} is retired, so a new field cannot have it.")


def home_edges(field: Field) -> dict[Side, str] | None:
    """The edge of the field that each side's bases lie along, if those are opposite ends."""
    width, height = len(field.grid[0]), len(field.grid)
    for axis, length, low, high in ((1, height, "top", "bottom"), (0, width, "left", "right")):
        blue, red = ({land_of(box)[axis] for box, owner in field.bases.items() if owner == side} for side in SIDES)
        if length > 2 and blue == {length - 1} and red == {0}:
            return {"blue": high, "red": low}
        if length > 2 and blue == {0} and red == {length - 1}:
            return {"blue": low, "red": high}
    return None


def _where(land: Land) -> str:
    return f"row {land[1] + 1}, column {land[0] + 1}"


def _check_town(field: Field) -> None:
    width, height = len(field.grid[0]), len(field.grid)
    # An even side has two middles, and either will do.
    middles = sorted({(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)})
    centre = " or ".join(map(_where, middles))
    if not field.towns:
        raise Illegal(f"The field has no town. Lay one in the centre, at {centre}.")
    if len(field.towns) > 1:
        raise Illegal(f"The field has {len(field.towns)} towns. Keep just one, in the centre, at {centre}.")
    if field.towns[0] not in middles:
        raise Illegal(f"The town is not in the centre. Move it to {centre}.")


def _check_bases(field: Field) -> None:
    for side in SIDES:
        if side not in field.bases.values():
            raise Illegal(f"{side.title()} has no base. Lay one at {side.title()}'s end of the field.")
    if not home_edges(field):
        raise Illegal(
            "The bases must be at opposite ends, with the town between them. "
            "Lay all of Red's in the top row and all of Blue's in the bottom row."
        )


def _check_ways(field: Field) -> None:
    reached = field.walk(field.town, blocked=set(field.marked(RIVER)))
    for box, side in field.bases.items():
        if box not in reached:
            raise Illegal(
                f"{side.title()}'s base at {_where(land_of(box))} has no way to the town. "
                "Lay a bridge on the river between them."
            )


def _check_force(force: dict[str, int]) -> None:
    if any(count < 0 for count in force.values()):
        raise Malformed("A force cannot have fewer than 0 of a unit.")
    if not any(force.values()):
        raise Illegal("The force is empty. Give each side at least one unit.")
    if sum(force.values()) > LARGEST_FORCE:
        raise Illegal(f"The force does not fit. A base land has room for {LARGEST_FORCE} units at most.")
