"""Placing counters around their respawn point before the first round (A2)."""

from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Place
from games.rules.arena.terrain import UNREACHABLE, walking_steps
from games.rules.basics import SIDES, Square, other
from games.rules.errors import Illegal, Malformed
from games.rules.geometry import square_name


def default_position(setup: Setup) -> list[Square | None]:
    """Each side spreads over its squares, with the fastest counters nearest to the enemy's flag."""
    terrain = setup.terrain
    position: list[Square | None] = [None] * len(setup.fighters)
    for side in SIDES:
        enemy = other(side)
        steps = walking_steps(terrain, terrain.base[enemy])
        free = [at for at in terrain.deployment[side] if at not in position]
        free = [at for at in free if at in steps and at not in terrain.deployment[enemy]] or free
        if not free and setup.team[side]:
            raise Malformed(f"{side.title()} has no free square around its respawn point to start on.")
        # Red reads the map from the other end, so that a symmetrical map gives a symmetrical start.
        free = sorted(free[:: 1 if side == "blue" else -1], key=lambda at: steps.get(at, UNREACHABLE))
        for rank, fighter in enumerate(sorted(setup.team[side], key=lambda fighter: -fighter.speed)):
            position[fighter.number] = free[rank % len(free)]
    return position


def open_squares(setup: Setup, state: ArenaState) -> list[Square]:
    taken = {piece.at for piece in state.pieces[setup.span[other(state.turn)]]}
    return [at for at in setup.terrain.deployment[state.turn] if at not in taken]


def legal_places(setup: Setup, state: ArenaState) -> list[Place]:
    squares = open_squares(setup, state)
    return [Place(fighter.side, fighter.id, at) for fighter in setup.team[state.turn] for at in squares]


def place(play: Play, state: ArenaState, fighter: Fighter, to: Square) -> None:
    if to not in open_squares(play.setup, state):
        point = square_name(play.setup.terrain.respawn[fighter.side])
        raise Illegal(f"{fighter.label} must start on a free square around the respawn point, {point}.")
    play.change(fighter, at=to)
    play.tell("place", f"{fighter.label} starts on {square_name(to)}.", piece=fighter.id, to=to)
