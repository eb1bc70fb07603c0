"""A record's `setup`, read and checked. It may come from anyone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from games.rules.basics import SIDES, Json, Side, Square, read
from games.rules.errors import Malformed
from games.rules.geometry import distance, square_name
from games.rules.options import Number
from games.rules.paperfield.boards import BOARDS
from games.rules.paperfield.field import BASE, BRIDGE, Field, boxes_of, centre_of, land_of, read_field
from games.rules.paperfield.state import Structure
from games.rules.paperfield.tables import UNITS, Kind, check_tables

# A position in a record may be larger than a field from the builder.
LONGEST_SIDE = 15
MOST_PIECES = 60
MOST_TENTS = 200

ROUND_LIMIT = Number(
    key="round_limit",
    label="Round limit",
    default=50,
    least=1,
    most=1000,
    optional=True,
    house_rule=True,
    help="Turns for each side. The town is then counted, and the field if that is level. Empty means no limit.",
)


class _Piece(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=40)]
    kind: str
    nickname: Annotated[str, Meta(max_length=40)] = ""
    at: Square | UnsetType | None = UNSET


class _Given(Struct):
    field: list[list[str]] | None = None
    first: Side | None = None
    tents: dict[Side, list[Square]] = {}
    round_limit: Any = ROUND_LIMIT.default
    blue: list[_Piece] | None = None
    red: list[_Piece] | None = None


class Unit(Struct, frozen=True):
    number: int
    id: str
    side: Side
    kind: Kind
    printed_name: str
    nickname: str = ""

    @property
    def name(self) -> str:
        """Its kind and number come first, so a player's own name for it can hide neither."""
        return f"{self.printed_name} “{self.nickname}”" if self.nickname else self.printed_name

    @property
    def full_name(self) -> str:
        return f"{self.side.title()}'s {self.name}"


def muster(side: Side, force: Mapping[str, int]) -> list[Json]:
    """A side's pieces as a setup lists them."""
    shipped = [unit.slug for unit in UNITS]
    # Sorted, since a database may not keep the order of a force's keys.
    kinds = [slug for slug in (*shipped, *sorted(force.keys() - shipped)) for _ in range(force.get(slug, 0))]
    return [{"id": f"{side[0]}{number}", "kind": kind} for number, kind in enumerate(kinds, start=1)]


def with_nicknames(pieces: list[Json], nicknames: Mapping[str, str]) -> list[Json]:
    """A name belongs to a team's first, second or later unit of a kind, whatever else the field's force holds."""
    seen: Counter[str] = Counter()
    named = []
    for piece in pieces:
        seen[piece["kind"]] += 1
        nickname = nicknames.get(unit_key(piece["kind"], seen[piece["kind"]]))
        named.append(piece | {"nickname": nickname} if nickname else piece)
    return named


def unit_key(kind: str, number: int) -> str:
    return f"{kind}-{number}"


class Setup:
    def __init__(self, data: object, rules_version: int = 1) -> None:
        # A rule that changes asks this, and keeps its old form for the games that began under it.
        self.rules_version = rules_version
        given = read(data, _Given, "The setup")
        ROUND_LIMIT.check(given.round_limit)
        self.round_limit: int | None = given.round_limit
        self.first = given.first
        self.tables = check_tables(data)
        self.kinds = {kind.slug: kind for kind in (*self.tables.units, *self.tables.structures)}
        grid = BOARDS[0].layout["lands"] if given.field is None else given.field
        self.field = read_field(grid, LONGEST_SIDE)

        pieces = {side: _pieces(side, getattr(given, side), grid) for side in SIDES}
        self.units = list(self._name(pieces))
        self.by_id = {unit.id: unit for unit in self.units}
        if len(self.by_id) < len(self.units):
            raise Malformed("Two pieces have the same id. Give each its own.")
        self.force = {side: [unit for unit in self.units if unit.side == side] for side in SIDES}
        self.needed = {side: len(self.force[side]) // 2 + 1 for side in SIDES}

        self.structures = _structures(self.field, given.tents)
        boxes = [piece.at for side in SIDES for piece in pieces[side] if piece.at is not UNSET]
        self.deploys = len(boxes) < len(self.units)
        self.at = self._default_boxes() if self.deploys else self._checked(boxes)

    def _name(self, pieces: dict[Side, list[_Piece]]) -> Iterator[Unit]:
        kinds = {kind.slug: kind for kind in self.tables.units}
        totals = Counter((side, piece.kind) for side in SIDES for piece in pieces[side])
        seen: Counter[tuple[Side, str]] = Counter()
        for side in SIDES:
            for piece in pieces[side]:
                if piece.kind not in kinds:
                    raise Malformed(f"There is no unit called {piece.kind[:40]!r}. The units are: {', '.join(kinds)}.")
                kind, number = kinds[piece.kind], seen.total()
                seen[side, kind.slug] += 1
                name = f"{kind.name} {seen[side, kind.slug]}" if totals[side, kind.slug] > 1 else kind.name
                yield Unit(number, piece.id, side, kind, name, piece.nickname)

    def _checked(self, boxes: list[Square | None]) -> tuple[Square | None, ...]:
        taken = {structure.at for structure in self.structures if structure.kind != "bridge"}
        for unit, box in zip(self.units, boxes, strict=True):
            if box is not None:
                _claim(self.field, box, taken, "." + BRIDGE, unit.full_name)
        return tuple(boxes)

    def _default_boxes(self) -> tuple[Square | None, ...]:
        """F2: nearest the town, strongest first."""
        field, taken = self.field, {structure.at for structure in self.structures}
        centres = [centre_of(land) for land in field.towns] or [(len(field.rows[0]) // 2, len(field.rows) // 2)]

        def nearness(box: Square) -> tuple[int, int]:
            centre = min(centres, key=lambda centre: distance(box, centre))
            # Of two boxes equally far from the centre, the one in front comes first for either side.
            return distance(box, centre), max(abs(box[0] - centre[0]), abs(box[1] - centre[1]))

        at: dict[int, Square] = {}
        for side in SIDES:
            lands = [land_of(box) for box, owner in field.bases.items() if owner == side]
            room = sorted((box for land in lands for box in boxes_of(land) if box not in taken), key=nearness)
            force = sorted(self.force[side], key=lambda unit: -unit.kind.strength)
            if len(room) < len(force):
                raise Malformed(f"{side.title()}'s base lands have room for {len(room)} of its {len(force)} units.")
            at.update(zip((unit.number for unit in force), room, strict=False))
        return tuple(at[unit.number] for unit in self.units)


def _pieces(side: Side, given: list[_Piece] | None, grid: list[list[str]]) -> list[_Piece]:
    if given is None:
        shipped = next((board for board in BOARDS if board.layout["lands"] == grid), None)
        if shipped is None:
            raise Malformed(f"The setup does not list {side.title()}'s pieces.")
        return [_Piece(**piece) for piece in muster(side, shipped.layout["force"])]
    if len(given) > MOST_PIECES:
        raise Malformed(f"A side may have {MOST_PIECES} pieces at most.")
    return given


def _structures(field: Field, tents: dict[Side, list[Square]]) -> tuple[Structure, ...]:
    structures = [Structure(box, "base", field.bases[box]) for box in field.marked(BASE)]
    structures += [Structure(box, "bridge", None) for box in field.marked(BRIDGE)]
    taken: set[Square] = set()
    for side, boxes in tents.items():
        if len(boxes) > MOST_TENTS:
            raise Malformed(f"A side may start with {MOST_TENTS} tents at most.")
        for box in boxes:
            _claim(field, box, taken, ".", f"{side.title()}'s tent")
            structures.append(Structure(box, "tent", side))
    return tuple(structures)


def _claim(field: Field, box: Square, taken: set[Square], marks: str, who: str) -> None:
    if box not in field.marks:
        raise Malformed(f"{who} starts off the field.")
    if box in taken or field.marks[box] not in marks:
        raise Malformed(f"{who} cannot start on {square_name(box)}, which is not an empty box.")
    taken.add(box)
