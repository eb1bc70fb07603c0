"""F11 to F16: targets, reach, sight and damage."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from games.rules.basics import Square
from games.rules.dice import Dice, Die, Face, Roll
from games.rules.geometry import distance, in_sight, square_name
from games.rules.paperfield import victory
from games.rules.paperfield.field import land_of
from games.rules.paperfield.position import OFF_THE_FIELD, Position, refuse
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import FieldState, Score, Shoot
from games.rules.paperfield.tables import number_on
from games.rules.protocol import Step


def target_fault(position: Position, box: Square) -> str | None:
    """F13."""
    if box in position.enemies:
        return None
    if box not in position.field.marks:
        return OFF_THE_FIELD
    structure = position.structures.get(box)
    if structure and structure.kind == "bridge" and box in position.filled:
        return "A bridge with a unit or a wreck on it cannot be shot."
    if box in position.friends or (structure and structure.owner == position.side):
        return "You cannot fire on your own side."
    if not structure:
        return f"There is no enemy unit, tent or base, and no bridge, on {square_name(box)}."
    if land_of(box) in position.enemy_lands:
        return f"That {structure.kind} cannot be shot while an enemy unit is in its land."
    return None


def aim_fault(position: Position, unit: Unit, origin: Square, box: Square) -> str | None:
    """F12, and the jam of F14."""
    if unit.number in position.state.jammed:
        return f"{unit.name} has jammed, and cannot fire again this turn."
    if distance(origin, box) > unit.kind.reach:
        return f"That is {distance(origin, box)} boxes away, and {unit.name} has a reach of {unit.kind.reach}."
    if not in_sight(origin, box, position.walls):
        return f"{unit.name} cannot see it: a house, the church or a base is in the way."
    return None


def lines_of_fire(position: Position) -> Iterator[tuple[Unit, Square]]:
    """Each unit with each target that it could shoot, given a shot."""
    for box in (*position.enemies, *(box for box in position.structures if box not in position.enemies)):
        if not target_fault(position, box):
            for origin, unit in position.friends.items():
                # Most pairs are far apart, and need no sentence made for them.
                if distance(origin, box) <= unit.kind.reach and not aim_fault(position, unit, origin, box):
                    yield unit, box


def is_bridge(position: Position, target: Square) -> bool:
    return target not in position.enemies and position.structures[target].kind == "bridge"


def duty_fault(position: Position) -> str | None:
    """F15: why the side may do nothing but shoot."""
    if position.state.shots and any(not is_bridge(position, box) for _, box in lines_of_fire(position)):
        return "You have a shot left and an enemy to fire at, so you must shoot first."
    return None


def shots(position: Position) -> list[Shoot]:
    if not position.state.shots:
        return []
    return [Shoot(position.side, unit.id, box) for unit, box in lines_of_fire(position)]


def strength_of(position: Position, target: Square) -> tuple[int, int]:
    """A target's own strength, and what cover adds."""
    if unit := position.enemies.get(target):
        return unit.kind.strength, position.cover(unit.side, target)
    return position.setup.kinds[position.structures[target].kind].strength, 0


def destroys(face: Face, strength: int) -> bool:
    return number_on(face) >= strength


@lru_cache(maxsize=256)
def chance_to_destroy(damage: Die, strength: int) -> Fraction:
    return Fraction(sum(destroys(face, strength) for face in damage.faces), len(damage.faces))


def shoot(position: Position, action: Shoot, dice: Dice) -> Step[FieldState]:
    state, side, box = position.state, position.side, action.to
    unit = position.own_unit(action.piece)
    origin = position.box_of(unit)
    if not state.shots:
        refuse("You have no shots left this turn." if state.phase == "firing" else "Roll the firing die first.")
    refuse(target_fault(position, box) or aim_fault(position, unit, origin, box))

    own, cover = strength_of(position, box)
    victim = position.enemies.get(box)
    face = dice.roll(position.setup.tables.die("damage"), side)
    state, result, verdict = spend_shot(state, unit, face, own, cover)
    if result == "destroyed":
        state = destroy(state, unit, box, victim, own)
    event = {
        "type": "shoot",
        "side": side,
        "text": f"{unit.full_name} fires at {position.name_of(box)} on {square_name(box)}. {verdict}.",
        "rolls": [Roll(side, "damage", face)],
        "piece": unit.id,
        "from": origin,
        "to": box,
        "target": victim.id if victim else None,
        "what": "unit" if victim else position.structures[box].kind,
        "strength": own + cover,
        "result": result,
    }
    if victim and result == "destroyed" and len(position.enemies) == 1:
        return victory.finish(state, [event], victory.elimination(side))
    return Step(state, [event])


def spend_shot(state: FieldState, unit: Unit, face: Face, own: int, cover: int) -> tuple[FieldState, str, str]:
    """F14: the state after a shot whose damage die shows `face`, its result, and the reason in words."""
    state = replace(
        state, shots=state.shots - 1, rolled=state.rolled | {"damage": (*state.rolled.get("damage", ()), face)}
    )
    against = f"strength {own} + cover {cover}" if cover else f"strength {own}"
    if face == "gear":
        jammed = replace(state, jammed=(*state.jammed, unit.number))
        return jammed, "jammed", "Gear: the gun jams for the rest of the turn"
    if destroys(face, own + cover):
        return state, "destroyed", f"{face} {'matches' if face == own + cover else 'beats'} {against}: destroyed"
    return state, "survived", f"{face} is less than {against}: no harm done"


def destroy(state: FieldState, unit: Unit, box: Square | None, victim: Unit | None, strength: int) -> FieldState:
    """F16."""
    scores, score = list(state.scores), state.scores[unit.number]
    scores[unit.number] = Score(score.kills + (victim is not None), score.damage + strength)
    if victim:
        return replace(state, scores=tuple(scores), wrecked=(*state.wrecked, victim.number))
    return replace(state, scores=tuple(scores), structures=tuple(kept for kept in state.structures if kept.at != box))
