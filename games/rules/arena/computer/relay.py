"""Everywhere a side can get the flag to in one turn, by taking it, running with it and handing it on."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from games.rules.arena.computer.routes import Slope
from games.rules.arena.computer.survey import Unit
from games.rules.arena.movement import Field
from games.rules.arena.state import Give, Move, Take
from games.rules.arena.terrain import Mask
from games.rules.basics import other
from games.rules.protocol import Action

# These keep the search quick with any roster.
MOST_STINTS = 60
MOST_STEPS = 64


class Stint(NamedTuple):
    """One counter's time with the flag. Both lists are indexed by the steps it has used."""

    unit: Unit
    pickups: list[Mask]
    holding: list[Mask]
    reach: Mask
    cost: int
    before: "Stint | None"

    def chain(self) -> list["Stint"]:
        return [*self.before.chain(), self] if self.before else [self]


def stints(field: Field, team: list[Unit], homeward: Slope, longest: int) -> Iterator[Stint]:
    """Short relays first. One goes on only while each hand-over gains ground."""
    terrain = field.terrain
    holder = next((unit for unit in team if unit.piece.carrying), None)
    approaches = [(unit, field.rings(unit.piece, min(unit.piece.steps, MOST_STEPS))) for unit in team]
    spans = [field.destinations(unit.piece, rings) | unit.bit for unit, rings in approaches]
    source = holder.bit if holder else terrain.bit(terrain.base[other(field.side)])
    queue: deque[tuple[Stint | None, Mask, tuple[Unit, ...]]] = deque([(None, source, ())])
    found = 0
    while queue and found < MOST_STINTS:
        before, meeting, used = queue.popleft()
        for (unit, rings), span in zip(approaches, spans, strict=True):
            if not span & meeting or any(unit is earlier for earlier in used):
                continue
            if holder and not before and unit is not holder:
                continue
            stint = _carry(field, unit, [ring & span & meeting for ring in rings], homeward, before)
            found += 1
            yield stint
            if len(used) + 1 < longest and not unit.piece.gave and (not before or stint.cost < before.cost):
                queue.append((stint, terrain.surround(stint.reach), (*used, unit)))


def _carry(field: Field, unit: Unit, pickups: list[Mask], homeward: Slope, before: Stint | None) -> Stint:
    step, passable = field.terrain.step, ~(field.contact | field.home)
    reach = moving = pickups[0]
    holding = [reach]
    for used in range(1, min(unit.piece.steps, MOST_STEPS) + 1):
        ring = (step(moving) & ~field.enemies | (pickups[used] if used < len(pickups) else 0)) & ~reach
        holding.append(ring)
        reach |= ring
        moving = ring & passable
    return Stint(unit, pickups, holding, reach, homeward.cost(reach), before)


def relay_actions(field: Field, stint: Stint, end: Mask) -> list[Action]:
    """The actions that leave the flag on `end`, one of the stint's squares."""
    terrain, side, unit = field.terrain, field.side, stint.unit
    pickup = _pickup(field, stint, end)
    actions: list[Action] = []
    if stint.before:
        beside = terrain.surround(pickup)
        nearest = next(ring & beside for ring in stint.before.holding if ring & beside)
        actions += relay_actions(field, stint.before, nearest & -nearest)
    if pickup != unit.bit:
        actions.append(Move(side, unit.fighter.id, next(terrain.squares(pickup))))
    elif not stint.before and not unit.piece.carrying:
        actions.append(Take(side, unit.fighter.id))
    if stint.before:
        actions.append(Give(side, stint.before.unit.fighter.id, unit.fighter.id))
    if end != pickup:
        actions.append(Move(side, unit.fighter.id, next(terrain.squares(end))))
    return actions


def _pickup(field: Field, stint: Stint, end: Mask) -> Mask:
    """Walk back from `end` to a square where the counter could have got the flag."""
    used = next(used for used, ring in enumerate(stint.holding) if ring & end)
    squares = end
    while not (found := squares & stint.pickups[used] if used < len(stint.pickups) else 0):
        used -= 1
        squares = field.terrain.step(squares) & stint.holding[used]
        if used:
            squares &= ~(field.contact | field.home)
    return found & -found
