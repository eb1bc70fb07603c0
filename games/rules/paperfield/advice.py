"""Paths, exact odds and reasons for the side to act, so that a page needs no rules of its own."""

from fractions import Fraction

import msgspec
from msgspec.structs import replace

from games.rules.basics import Json, Square
from games.rules.geometry import distance, in_sight
from games.rules.paperfield import building, firing, movement, turns
from games.rules.paperfield.position import Position
from games.rules.paperfield.state import BUILDABLE, WHEEL, Buildable, RollDie
from games.rules.paperfield.tables import number_on
from games.rules.paperfield.views import key
from games.rules.protocol import Action


def advise(position: Position) -> Json:
    """
    moves      {id: {"x,y": {cost, path}}} for each legal move; a path includes both ends
    targets    {id: [{to, what, target, name, distance, strength, cover, chance, odds, turn_chance}]}: what each unit
               has in reach and sight, until the turn's firing is over. `strength` includes `cover`. `chance` (0 to 1)
               and `odds` ("2 in 6") are for one shot. `turn_chance` is for spending every shot on that target, with
               any unit that can, the firing die included if it is still to be rolled.
    threatened the boxes that an enemy unit has in reach and sight from where it stands
    build      {unit, tent, base, bridge: why it cannot be built now, or null if it can}
    rolls      {construction, movement, firing: why it cannot be rolled now, or null if it can}
    automatic  an action that is no real choice, for the page to send unasked; or null. It is never `end`.
    """
    state = position.state
    playing = not state.outcome and state.phase != "deploy"
    not_now = "The game is over." if state.outcome else "The game has not begun."
    return {
        "moves": _moves(position) if playing else {},
        "targets": _targets(position) if playing else {},
        "threatened": [] if state.outcome else _threatened(position),
        "build": {what: _why_not_build(position, what) if playing else not_now for what in BUILDABLE},
        "rolls": {die: turns.roll_fault(position, die) if playing else not_now for die in WHEEL},
        "automatic": msgspec.to_builtins(_automatic(position)) if playing else None,
    }


def _moves(position: Position) -> Json:
    if movement.steps_fault(position):
        return {}
    moves = {}
    for origin, unit in position.friends.items():
        costs = movement.within_steps(position, origin)
        moves[unit.id] = {
            key(box): {"cost": cost, "path": position.field.path(costs, box)}
            for box, cost in costs.items()
            if box not in position.filled
        }
    return moves


def _targets(position: Position) -> Json:
    state, setup = position.state, position.setup
    if state.phase == "firing" and not state.shots:
        return {}
    shots = [state.shots] if state.shots else [number_on(face) for face in setup.tables.die("firing").faces]
    faces = setup.tables.die("damage").faces
    jam = Fraction(faces.count("gear"), len(faces))
    lines = list(firing.lines_of_fire(position))
    targets: Json = {}
    for unit, box in lines:
        own, cover = firing.strength_of(position, box)
        chance = firing.chance_to_destroy(setup.tables.die("damage"), own + cover)
        guns = sum(target == box for _, target in lines)
        victim = position.enemies.get(box)
        targets.setdefault(unit.id, []).append(
            {
                "to": box,
                "what": "unit" if victim else position.structures[box].kind,
                "target": victim.id if victim else None,
                "name": position.name_of(box),
                "distance": distance(position.box_of(unit), box),
                "strength": own + cover,
                "cover": cover,
                "chance": float(chance),
                "odds": f"{chance * len(faces)} in {len(faces)}",
                "turn_chance": float(sum(_volley(chance, jam, number, guns) for number in shots) / len(shots)),
            }
        )
    return targets


def _volley(hit: Fraction, jam: Fraction, shots: int, guns: int) -> Fraction:
    """The chance that one of `shots` destroys the target, when each jam silences one of the `guns`."""
    if not shots or not guns:
        return Fraction(0)
    return hit + jam * _volley(hit, jam, shots - 1, guns - 1) + (1 - hit - jam) * _volley(hit, jam, shots - 1, guns)


def _threatened(position: Position) -> list[Square]:
    threatened: set[Square] = set()
    for (x, y), unit in position.enemies.items():
        reach = unit.kind.reach
        for dy in range(-reach, reach + 1):
            for dx in range(abs(dy) - reach, reach - abs(dy) + 1):
                box = (x + dx, y + dy)
                if box in position.field.neighbours and box not in threatened and in_sight((x, y), box, position.walls):
                    threatened.add(box)
    return sorted(threatened - position.barriers - position.enemies.keys())


def _why_not_build(position: Position, what: Buildable) -> str | None:
    if fault := building.timing_fault(position.state):
        return fault
    if any(building.sites(position, what)):
        return None
    if what == "unit" and (fault := building.deposit_fault(position)):
        return fault
    # With the enemy's units lifted off the field, would there be a site?
    at = tuple(None if box in position.enemies else box for box in position.state.at)
    if any(building.sites(Position(position.setup, replace(position.state, at=at)), what)):
        return f"Every land where a {what} could go holds an enemy unit."
    return {
        "unit": "You have no base land with an empty box for a unit to return to.",
        "tent": "No plain or hamlet has room for another of your tents.",
        "base": f"A base needs a land with {building.TENTS_IN_A_CAMP} of your tents and an empty centre box.",
        "bridge": "There is no open river on this field.",
    }[what]


def _automatic(position: Position) -> Action | None:
    state = position.state
    if state.phase == "start":
        return RollDie(state.turn, "construction")
    if state.phase == "construction" and not any(building.builds(position)):
        return RollDie(state.turn, "movement")
    if firing.duty_fault(position):
        shots = firing.shots(position)
        # Every unit rolls the same damage die, so with one target it makes no odds which of them fires.
        if len({shot.to for shot in shots}) == 1 and (len(shots) == 1 or state.shots == 1):
            return shots[0]
    return None
