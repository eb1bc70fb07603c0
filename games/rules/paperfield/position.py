"""A state laid out on its field, for asking what stands where.

Throughout this package a `*_fault` function is the one definition of a rule: it returns the sentence that refuses
something, or None. Legal actions are the candidates with no fault.
"""

from functools import cached_property

from games.rules.basics import Side, Square, other
from games.rules.errors import Illegal
from games.rules.geometry import square_name
from games.rules.paperfield.field import CHURCH, Land, land_of
from games.rules.paperfield.setup import Setup, Unit
from games.rules.paperfield.state import FieldState, Structure
from games.rules.paperfield.tables import COVER

OFF_THE_FIELD = "That box is off the field."


def refuse(fault: str | None) -> None:
    if fault:
        raise Illegal(fault)


def count(number: int, thing: str) -> str:
    return f"{number or 'no'} {thing}{'' if number == 1 else 's'}"


class Position:
    """`side` is the side to act unless another is given, and "enemy" is always from its point of view."""

    def __init__(self, setup: Setup, state: FieldState, side: Side | None = None) -> None:
        self.setup = setup
        self.field = setup.field
        self.state = state
        self.side = side or state.turn
        self.enemy = other(self.side)
        self.structures = {structure.at: structure for structure in state.structures}
        self.wrecks: dict[Square, Unit] = {}
        self.units: dict[Side, dict[Square, Unit]] = {"blue": {}, "red": {}}
        for unit, box in zip(setup.units, state.at, strict=True):
            if box:
                (self.wrecks if unit.number in state.wrecked else self.units[unit.side])[box] = unit
        self.friends = self.units[self.side]
        self.enemies = self.units[self.enemy]

    @cached_property
    def bases(self) -> dict[Land, Structure]:
        return {land_of(box): structure for box, structure in self.structures.items() if structure.kind == "base"}

    @cached_property
    def enemy_lands(self) -> set[Land]:
        """The lands that are not free of enemies."""
        return set(map(land_of, self.enemies))

    @cached_property
    def walls(self) -> frozenset[Square]:
        """F12: the boxes that block sight."""
        return self.field.buildings | {base.at for base in self.bases.values()}

    @cached_property
    def barriers(self) -> frozenset[Square]:
        """F10: the bases and open river, which stop both sides. No path leads through a house or the church."""
        return self.field.water.difference(self.structures) | {base.at for base in self.bases.values()}

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        """F10: the boxes that the side cannot pass through."""
        return self.barriers.union(self.enemies, self.wrecks)

    @cached_property
    def filled(self) -> frozenset[Square]:
        """The boxes that are neither empty nor a free bridge."""
        tents = (box for box, structure in self.structures.items() if structure.kind == "tent")
        return self.obstacles.union(self.field.buildings, self.friends, tents)

    def is_base_land(self, land: Land, side: Side) -> bool:
        return land in self.bases and self.bases[land].owner == side

    def cover(self, side: Side, box: Square) -> int:
        """F14: what a unit of `side` adds to its strength on this box."""
        return COVER if box in self.field.town or self.is_base_land(land_of(box), side) else 0

    def in_town(self, side: Side) -> int:
        return len(self.field.town.intersection(self.units[side]))

    def deposit(self, side: Side) -> list[Unit]:
        return [unit for unit in self.setup.force[side] if self.state.at[unit.number] is None]

    def own_unit(self, piece: str) -> Unit:
        unit = self.setup.by_id.get(piece)
        if unit is None:
            raise Illegal("There is no such unit in this game.")
        if unit.side != self.side:
            raise Illegal(f"That {unit.name} is {unit.side.title()}'s, not yours.")
        return unit

    def box_of(self, unit: Unit) -> Square:
        box = self.state.at[unit.number]
        if box is None:
            raise Illegal(f"{unit.name} is in your deposit, not on the field.")
        return box

    def with_unit_on(self, unit: Unit, box: Square) -> tuple[Square | None, ...]:
        at = self.state.at
        return (*at[: unit.number], box, *at[unit.number + 1 :])

    def name_of(self, box: Square) -> str:
        """What stands on a box that is not empty, as it reads within a sentence."""
        if unit := self.friends.get(box) or self.enemies.get(box):
            return unit.full_name
        if box in self.wrecks:
            return f"the wreck of {self.wrecks[box].full_name}"
        if structure := self.structures.get(box):
            owner = f"{structure.owner.title()}'s" if structure.owner else "the"
            return f"{owner} {self.setup.kinds[structure.kind].name.lower()}"
        if box in self.field.water:
            return "open river"
        return "the church" if self.field.marks[box] == CHURCH else "a house"

    def room_fault(self, box: Square) -> str | None:
        if box not in self.field.marks:
            return OFF_THE_FIELD
        if box in self.filled:
            return f"{square_name(box)} is not empty: {self.name_of(box)} is there."
        return None
