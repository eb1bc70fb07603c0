"""F2, F9 and F10: placing units and moving them."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.rules.basics import Square
from games.rules.errors import Illegal
from games.rules.geometry import square_name
from games.rules.paperfield import firing, victory
from games.rules.paperfield.field import boxes_of, land_of
from games.rules.paperfield.position import Position, count, refuse
from games.rules.paperfield.state import FieldState, Move, Place
from games.rules.protocol import Step


def place_fault(position: Position, box: Square) -> str | None:
    if not position.is_base_land(land_of(box), position.side):
        return "Units start in your own base lands."
    return position.room_fault(box)


def placements(position: Position) -> list[Place]:
    boxes = [box for land in position.bases for box in boxes_of(land) if not place_fault(position, box)]
    return [Place(position.side, unit.id, box) for unit in position.friends.values() for box in boxes]


def place(position: Position, action: Place) -> Step[FieldState]:
    unit = position.own_unit(action.piece)
    refuse(place_fault(position, action.to))
    event = {
        "type": "place",
        "side": unit.side,
        "text": f"{unit.full_name} takes its place on {square_name(action.to)}.",
        "piece": unit.id,
        "from": position.box_of(unit),
        "to": action.to,
    }
    return Step(replace(position.state, at=position.with_unit_on(unit, action.to)), [event], undoable=True)


def steps_fault(position: Position) -> str | None:
    state = position.state
    if state.steps:
        return firing.duty_fault(position)
    if "movement" not in state.rolled:
        return "You gave up the movement die by firing." if state.phase == "firing" else "Roll the movement die first."
    if state.rolled["movement"] == ("tool",):
        return "The movement die showed the tool, so nothing moves this turn."
    return "You have no steps left this turn."


def within_steps(position: Position, origin: Square) -> dict[Square, int]:
    """What it costs to reach each box with the steps left. A unit may stop on those that are not filled."""
    return position.field.walk([origin], position.obstacles, position.state.steps)


def moves(position: Position) -> Iterator[Move]:
    if steps_fault(position):
        return
    side, filled = position.side, position.filled
    for origin, unit in position.friends.items():
        yield from [Move(side, unit.id, box) for box in within_steps(position, origin) if box not in filled]


def move(position: Position, action: Move) -> Step[FieldState]:
    unit, box = position.own_unit(action.piece), action.to
    origin = position.box_of(unit)
    refuse(steps_fault(position) or position.room_fault(box))
    costs = within_steps(position, origin)
    if box not in costs:
        needed = position.field.walk([origin], position.obstacles).get(box)
        if needed is None:
            raise Illegal(f"{unit.name} has no way through to {square_name(box)}.")
        raise Illegal(f"{unit.name} needs {needed} steps to reach {square_name(box)}. You have {position.state.steps}.")

    state = replace(
        position.state, at=position.with_unit_on(unit, box), steps=position.state.steps - costs[box], shots=0
    )
    town = position.field.town
    where = f"into the town, to {square_name(box)}" if box in town and origin not in town else f"to {square_name(box)}"
    event = {
        "type": "move",
        "side": unit.side,
        "text": f"{unit.full_name} moves {count(costs[box], 'step')} {where}.",
        "piece": unit.id,
        "from": origin,
        "to": box,
        "path": position.field.path(costs, box),
    }
    if outcome := victory.conquest(position.setup, state):
        return victory.finish(state, [event], outcome)
    return Step(state, [event], undoable=True)
