"""The two long lists in the advice: where a counter can go, and where the enemy can shoot.

A step changes few of them. So each is a function of only what it depends on, and its JSON can be kept.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw, json

from games.rules.arena.movement import MOST_CACHED_MOVES, Field, breaks_off
from games.rules.arena.objectives import Errand
from games.rules.arena.setup import Setup
from games.rules.arena.shapes import MoveAdvice, Threat
from games.rules.arena.state import ArenaState, Piece
from games.rules.arena.terrain import Mask, Terrain, band_of_fire
from games.rules.basics import Square, other
from games.rules.geometry import around

# Each enemy on the board: its id, its square and the nearest and furthest that each of its guns can fire.
Ranges = tuple[tuple[int, int], ...]
Gunners = tuple[tuple[str, Square, Ranges], ...]


class Legs(NamedTuple):
    """All that decides one counter's moves. `ends` and `ways` have a mask for each number of steps."""

    terrain: Terrain
    start: Square
    ends: tuple[Mask, ...]
    ways: tuple[Mask, ...]
    enemies_near: tuple[tuple[str, Square], ...]
    errands: tuple[tuple[Square, Errand], ...]


def legs_of(field: Field, piece: Piece) -> Legs | None:
    """None if the counter has nowhere to go."""
    if not piece.at or not piece.steps:
        return None
    terrain, rings = field.terrain, field.rings(piece, piece.steps)
    reach = field.destinations(piece, rings)
    if not reach:
        return None
    near = terrain.surround(reach | rings[0]) & field.enemies
    enemies = [(enemy.id, at) for enemy, at in field.enemy_squares if near & terrain.bit(at)] if near else []
    errands = [(at, errand) for at, errand in field.errands(piece).items() if reach & terrain.bit(at)]
    ends = tuple([ring & reach for ring in rings])
    return Legs(terrain, piece.at, ends, tuple(field.ways(piece, rings)), tuple(enemies), tuple(errands))


def moves(legs: Legs) -> tuple[list[MoveAdvice], tuple[str, ...]]:
    """Each move in reading order, and the enemies that any of them would meet."""
    terrain, errands = legs.terrain, dict(legs.errands)
    enemies_around: dict[Square, list[str]] = {}
    for enemy, at in legs.enemies_near:
        for square in around(at):
            enemies_around.setdefault(square, []).append(enemy)
    engaged = enemies_around.get(legs.start, [])
    steps_to = {to: steps for steps, ends in enumerate(legs.ends) for to in terrain.squares(ends)}
    listed: list[MoveAdvice] = []
    for to in terrain.squares(sum(legs.ends)):
        steps, combats = steps_to[to], enemies_around.get(to, [])
        listed.append(
            {
                "to": to,
                "path": terrain.path(legs.ways[:steps], to),
                "steps": steps,
                "breaks_off": breaks_off(engaged, combats, steps),
                "combats": combats,
                "errand": errands.get(to),
            }
        )
    return listed, tuple(dict.fromkeys([enemy for move in listed for enemy in move["combats"]]))


def encoded_moves(legs: Legs) -> tuple[Raw, tuple[str, ...]]:
    return _kept_moves(legs) if sum(legs.ends).bit_count() <= MOST_CACHED_MOVES else _encode_moves(legs)


def _encode_moves(legs: Legs) -> tuple[Raw, tuple[str, ...]]:
    listed, met = moves(legs)
    return Raw(json.encode(listed)), met


_kept_moves = lru_cache(maxsize=2048)(_encode_moves)


def gunners(setup: Setup, state: ArenaState) -> Gunners:
    enemies = setup.team[other(state.turn)]
    return tuple([(enemy.id, at, enemy.ranges) for enemy in enemies if (at := state.pieces[enemy.number].at)])


def threats(terrain: Terrain, enemies: Gunners) -> list[Threat]:
    shooters: dict[Square, list[str]] = {}
    for enemy, at, ranges in enemies:
        for square in _in_sights(terrain, at, ranges):
            shooters.setdefault(square, []).append(enemy)
    return [{"at": square, "by": ids} for square, ids in shooters.items()]


@lru_cache(maxsize=1024)
def _in_sights(terrain: Terrain, at: Square, ranges: Ranges) -> tuple[Square, ...]:
    covered = 0
    for nearest, furthest in ranges:
        covered |= band_of_fire(terrain, at, nearest, furthest)
    return tuple(terrain.squares(covered & ~terrain.bit(at)))


@lru_cache(maxsize=512)
def encoded_threats(terrain: Terrain, enemies: Gunners) -> Raw:
    return Raw(json.encode(threats(terrain, enemies)))
