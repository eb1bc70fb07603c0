"""F4 to F8: what three build faces can make, and where."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.rules.basics import Square
from games.rules.errors import Illegal
from games.rules.geometry import square_name
from games.rules.paperfield.field import CAMP_LANDS, Land, boxes_of, centre_of, land_of
from games.rules.paperfield.position import OFF_THE_FIELD, Position, count, refuse
from games.rules.paperfield.state import BUILDABLE, Build, Buildable, FieldState, Structure
from games.rules.protocol import Step

DEPOSIT_TO_REBUILD = 2
TENTS_IN_A_CAMP = 3


def timing_fault(state: FieldState) -> str | None:
    if state.may_build:
        return None
    if state.phase == "start":
        return "Roll the construction dice before you build."
    if state.phase != "construction":
        return "It is too late to build this turn: building comes before the movement and firing dice."
    if set(state.rolled["construction"]) == {"build"}:
        return "You have already built this turn."
    return "Building takes a build face on all three construction dice."


def deposit_fault(position: Position, what: Buildable) -> str | None:
    waiting = len(position.deposit(position.side))
    if what == "unit" and waiting < DEPOSIT_TO_REBUILD:
        return (
            f"A unit can be rebuilt once {DEPOSIT_TO_REBUILD} are in your deposit. It holds {count(waiting, 'unit')}."
        )
    return None


def tents_in(position: Position, land: Land) -> int:
    return sum(
        structure.kind == "tent" and structure.owner == position.side and land_of(structure.at) == land
        for structure in position.state.structures
    )


def land_fault(position: Position, what: Buildable, land: Land) -> str | None:
    if what == "unit" and not position.is_base_land(land, position.side):
        return "A unit returns in one of your own base lands."
    if what == "bridge" and centre_of(land) not in position.field.water:
        return "A bridge goes on open river."
    if what in ("tent", "base") and (fault := _camp_fault(position, what, land)):
        return fault
    if land in position.enemy_lands:
        return "You cannot build in a land that holds an enemy unit."
    return None


def _camp_fault(position: Position, what: Buildable, land: Land) -> str | None:
    if position.field.lands[land] not in CAMP_LANDS:
        return f"A {what} goes in a plain, a hamlet or a land that has lost its base."
    if land in position.bases:
        return f"A {what} cannot go in a land where a base stands."
    tents = tents_in(position, land)
    if what == "tent" and tents >= TENTS_IN_A_CAMP:
        return f"A land holds {TENTS_IN_A_CAMP} of your tents at most."
    if what == "base" and tents < TENTS_IN_A_CAMP:
        return f"A base needs {TENTS_IN_A_CAMP} of your tents in its land, and that land has {count(tents, 'tent')}."
    return None


def box_fault(position: Position, what: Buildable, box: Square) -> str | None:
    if what == "bridge":
        if box not in position.field.water:
            return "A bridge goes on open river."
        return "There is a bridge there already." if box in position.structures else None
    is_centre = box == centre_of(land_of(box))
    if what == "tent" and is_centre:
        return "The centre of a land is kept for a base. Pitch the tent on another box."
    if what == "base" and not is_centre:
        return "A base goes on the centre box of its land."
    return position.room_fault(box)


def sites(position: Position, what: Buildable) -> Iterator[Square]:
    """Where `what` could go with three build faces."""
    if deposit_fault(position, what):
        return
    for land in position.field.lands:
        if not land_fault(position, what, land):
            yield from (box for box in boxes_of(land) if not box_fault(position, what, box))


def builds(position: Position) -> Iterator[Build]:
    if timing_fault(position.state):
        return
    for what in BUILDABLE:
        pieces = [unit.id for unit in position.deposit(position.side)] if what == "unit" else [None]
        yield from (Build(position.side, what, box, piece) for box in sites(position, what) for piece in pieces)


def build(position: Position, action: Build) -> Step[FieldState]:
    state, side, box = position.state, position.side, action.to
    refuse(timing_fault(state) or deposit_fault(position, action.what))
    if box not in position.field.marks:
        raise Illegal(OFF_THE_FIELD)
    refuse(land_fault(position, action.what, land_of(box)) or box_fault(position, action.what, box))

    if action.what == "unit":
        if action.piece is None:
            raise Illegal("Say which unit in your deposit to rebuild.")
        unit = position.own_unit(action.piece)
        if state.at[unit.number]:
            raise Illegal(f"{unit.name} is on the field, not in your deposit.")
        state = replace(state, at=position.with_unit_on(unit, box))
        text = f"{side.title()} rebuilds {unit.name} on {square_name(box)}."
    else:
        if action.piece is not None:
            raise Illegal(f"A {action.what} is built without naming a unit.")
        structure = Structure(box, action.what, None if action.what == "bridge" else side)
        state = replace(state, structures=(*state.structures, structure))
        text = f"{side.title()} builds a {position.setup.kinds[action.what].name.lower()} on {square_name(box)}."
    event = {"type": "build", "side": side, "text": text, "what": action.what, "to": box, "piece": action.piece}
    return Step(replace(state, may_build=False), [event], undoable=True)
