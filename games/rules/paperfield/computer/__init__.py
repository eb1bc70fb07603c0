"""Computer players. They see the state, and never the dice."""

from random import Random

from games.rules.basics import Level
from games.rules.paperfield import building, firing, movement, turns
from games.rules.paperfield.position import Position
from games.rules.paperfield.state import End, RollDie
from games.rules.protocol import Action


def choose(position: Position, level: Level, random: Random) -> list[Action]:
    state, side = position.state, position.side
    if state.phase == "deploy":
        return [End(side)]
    if state.phase == "start":
        return [RollDie(side, "construction")]
    if state.phase == "construction":
        units = [build for build in building.builds(position) if build.what == "unit"]
        return [random.choice(units) if units else RollDie(side, "movement")]
    if firing.duty_fault(position):
        return [random.choice([shot for shot in firing.shots(position) if not firing.is_bridge(position, shot.to)])]
    to_town = position.field.walk(position.field.town, position.barriers)

    def gain(move: movement.Move) -> int:
        return to_town.get(position.box_of(position.own_unit(move.piece)), 0) - to_town.get(move.to, 0)

    if (move := max(movement.moves(position), key=gain, default=None)) and gain(move) > 0:
        return [move]
    return [End(side) if turns.roll_fault(position, "firing") else RollDie(side, "firing")]
