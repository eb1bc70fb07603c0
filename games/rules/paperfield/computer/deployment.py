"""Placing a force before the game."""

from collections.abc import Sequence
from random import Random

from games.rules.basics import Square
from games.rules.paperfield import movement
from games.rules.paperfield.computer.race import steps_to_town
from games.rules.paperfield.field import boxes_of
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import Place


def line_up(position: Position, order: Sequence[Unit], random: Random) -> list[Place]:
    """The placements that put these units nearest the town, the first in front. Lots decide between equal boxes."""
    to_town = steps_to_town(position.field, position.barriers)
    boxes = [box for land in position.bases for box in boxes_of(land)]
    room = [box for box in boxes if box in position.friends or not movement.place_fault(position, box)]
    random.shuffle(room)
    room.sort(key=to_town.__getitem__)
    if len(room) == len(order):
        # With no empty box, no unit can be placed anywhere.
        return []
    return _rearrange(position, dict(zip(room, order, strict=False)), spare=room[len(order) :])


def _rearrange(position: Position, wanted: dict[Square, Unit], spare: list[Square]) -> list[Place]:
    """A unit can be placed only on an empty box, so two that change places need a third box."""
    standing = dict(position.friends)
    placements = []
    while waiting := [box for box, unit in wanted.items() if box not in standing or standing[box].kind != unit.kind]:
        misplaced = [box for box, unit in standing.items() if box not in wanted or box in waiting]
        if box := next((box for box in waiting if box not in standing), None):
            origin = next(origin for origin in misplaced if standing[origin].kind == wanted[box].kind)
        else:
            origin, box = waiting[0], next(box for box in spare if box not in standing)
        standing[box] = standing.pop(origin)
        placements.append(Place(position.side, standing[box].id, box))
    return placements
