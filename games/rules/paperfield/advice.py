"""Paths, exact odds and reasons for the side to act, so that a page needs no rules of its own."""

from fractions import Fraction
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from games.rules.basics import SIDES, Json, Square
from games.rules.geometry import distance, in_sight
from games.rules.paperfield import building, firing, movement, turns, victory
from games.rules.paperfield.field import Field, boxes_of
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import BUILDABLE, WHEEL, Buildable, RollDie
from games.rules.paperfield.tables import number_on
from games.rules.paperfield.views import key
from games.rules.protocol import Action


def advise(position: Position) -> Json:
    """
    moves      {id: {"x,y": {cost, path, town, cover, wins, aims}}} for each legal move. A path includes both ends.
               `aims` are the enemy units in reach and sight from there, while the firing die is still to be rolled.
    targets    {id: [{to, what, target, name, distance, strength, cover, chance, odds, turn_chance}]}: what each unit
               has in reach and sight, until the turn's firing is over. `strength` includes `cover`. `chance` (0 to 1)
               and `odds` ("2 in 6") are for one shot. `turn_chance` is for spending every shot on that target, with
               any unit that can, the firing die included if it is still to be rolled.
    covers     {id: boxes} that each unit of either side has in reach and sight, buildings and open river aside
    threatened the boxes that the enemy's units cover
    build      {unit, tent, base, bridge: why it cannot be built now, or null if it can}
    no_site    {unit, tent, base, bridge: {sentence: the boxes refused with it}}, while a build is waiting
    rolls      {construction, movement, firing: why it cannot be rolled now, or null if it can}
    automatic  an action that is no real choice, for the page to send unasked; or null. It is never `end`.
    """
    state = position.state
    playing = not state.outcome and state.phase != "deploy"
    not_now = "The game is over." if state.outcome else "The game has not begun."
    covers = {unit.id: _covered(position, unit, box) for side in SIDES for box, unit in position.units[side].items()}
    threatened = {box for unit in position.enemies.values() for box in covers[unit.id]} - position.enemies.keys()
    return {
        "moves": _moves(position) if playing else {},
        "targets": _targets(position) if playing else {},
        "covers": covers,
        "threatened": [] if state.outcome else sorted(threatened),
        "build": {what: _why_not_build(position, what) if playing else not_now for what in BUILDABLE},
        "no_site": {what: _no_site(position, what) for what in BUILDABLE} if playing and state.may_build else {},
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
            key(box): {"cost": cost, "path": position.field.path(costs, box), **_arrival(position, unit, box)}
            for box, cost in costs.items()
            if box not in position.filled
        }
    return moves


def _arrival(position: Position, unit: Unit, box: Square) -> Json:
    moved = replace(position.state, at=position.with_unit_on(unit, box))
    enemies = {} if position.state.phase == "firing" else position.enemies
    return {
        "town": box in position.field.town,
        "cover": bool(position.cover(unit.side, box)),
        "wins": bool(victory.conquest(position.setup, moved)),
        "aims": [enemy.id for at, enemy in enemies.items() if not firing.aim_fault(position, unit, box, at)],
    }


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


def _covered(position: Position, unit: Unit, origin: Square) -> list[Square]:
    return [
        box for box in _seen(position.field, position.walls, origin, unit.kind.reach) if box not in position.barriers
    ]


@lru_cache(maxsize=512)
def _seen(field: Field, walls: frozenset[Square], origin: Square, reach: int) -> list[Square]:
    return [box for box in field.neighbours if 0 < distance(origin, box) <= reach and in_sight(origin, box, walls)]


def _no_site(position: Position, what: Buildable) -> dict[str, list[Square]]:
    refused: dict[str, list[Square]] = {}
    for land in position.field.lands:
        everywhere = building.deposit_fault(position, what) or building.land_fault(position, what, land)
        for box in boxes_of(land):
            if fault := everywhere or building.box_fault(position, what, box):
                refused.setdefault(fault, []).append(box)
    return refused


def _why_not_build(position: Position, what: Buildable) -> str | None:
    if fault := building.timing_fault(position.state) or building.deposit_fault(position, what):
        return fault
    if any(building.sites(position, what)):
        return None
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
        # What was just built can be taken back until the next roll, so that roll is the player's to ask for.
        has_built = set(state.rolled["construction"]) == {"build"} and not state.may_build
        return None if has_built else RollDie(state.turn, "movement")
    if firing.duty_fault(position):
        shots = firing.shots(position)
        # Every unit rolls the same damage die, so with one target it makes no odds which of them fires.
        if len({shot.to for shot in shots}) == 1 and (len(shots) == 1 or state.shots == 1):
            return shots[0]
    return None
