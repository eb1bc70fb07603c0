"""Whether a map from the editor makes a game. Each reason says what to change."""

from msgspec import Struct

from games.rules.arena.terrain import LANDMARKS, Terrain, terrain_of, walking_steps
from games.rules.basics import SIDES, read
from games.rules.errors import Illegal, Malformed
from games.rules.geometry import is_around, square_name

LEAST_ACROSS = 5
MOST_ACROSS = 40
# Nearer than this, two deployed counters could start in combat.
RESPAWN_GAP = 4


class Layout(Struct, frozen=True):
    rows: tuple[str, ...]


def playable_terrain(layout: object) -> Terrain:
    rows = read(layout, Layout, "The map").rows
    width = len(rows[0]) if rows else 0
    if not all(LEAST_ACROSS <= across <= MOST_ACROSS for across in (width, len(rows))):
        raise Malformed(f"A map must be from {LEAST_ACROSS} to {MOST_ACROSS} squares wide and tall.")
    for number, row in enumerate(rows, start=1):
        if len(row) != width:
            raise Malformed(f"Row {number} of the map has {len(row)} squares, and the first has {width}.")
    terrain = terrain_of(rows)
    _check_spacing(terrain)
    _check_paths(terrain)
    return terrain


def _check_spacing(terrain: Terrain) -> None:
    blue, red = terrain.respawn.values()
    if max(abs(blue[0] - red[0]), abs(blue[1] - red[1])) < RESPAWN_GAP:
        raise Illegal(
            f"Move the respawn points at least {RESPAWN_GAP} rows or columns apart, or play starts in combat."
        )
    for side, base in terrain.base.items():
        if is_around(base, blue) or is_around(base, red):
            raise Illegal(
                f"Move {side.title()}'s flag square, {square_name(base)}, away from the respawn point beside it, "
                "or a counter could start on it."
            )


def _check_paths(terrain: Terrain) -> None:
    start = terrain.respawn["blue"]
    reached = walking_steps(terrain, start)
    places = {terrain.base[side]: LANDMARKS[side[0].upper()] for side in SIDES}
    places |= {terrain.respawn["red"]: LANDMARKS["r"]} | dict.fromkeys(terrain.gold, "gold square")
    for square, name in places.items():
        if square not in reached:
            raise Illegal(
                f"Walls cut the {name} at {square_name(square)} off from the Blue respawn point at "
                f"{square_name(start)}. Open a path: counters cannot step diagonally."
            )
    for side in SIDES:
        for square in terrain.deployment[side]:
            if square not in reached:
                raise Illegal(
                    f"A {side.title()} counter could start walled in on {square_name(square)}. Open or fill it."
                )
