"""Legs, contact and breaking off (A3 to A6, A17)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.rules.arena.objectives import Errand, errands, run_errand
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Move, Piece
from games.rules.arena.terrain import UNREACHABLE, Mask, Terrain
from games.rules.basics import Side, Square, other
from games.rules.errors import Illegal
from games.rules.geometry import is_around, square_name

# These bound the memory that cached moves and rings can take.
MOST_CACHED_MOVES = 128
MOST_CACHED_STEPS = 12


class Field:
    """The map as it stands for one side's counters."""

    def __init__(self, setup: Setup, state: ArenaState, side: Side) -> None:
        self.setup, self.state, self.side = setup, state, side
        self.terrain = terrain = setup.terrain
        self.enemies = terrain.mask([piece.at for piece in state.pieces[setup.span[other(side)]]])
        self.contact = terrain.surround(self.enemies)
        self.home = terrain.bit(terrain.base[side])
        self._fetching = errands(setup, state, side, None)
        self._pickups = terrain.mask(self._fetching)
        self._closed = self.home if setup.open_flag and setup.mode == "flag" else 0

    @property
    def enemy_squares(self) -> list[tuple[Fighter, Square]]:
        pieces = self.state.pieces
        return [(enemy, at) for enemy in self.setup.team[other(self.side)] if (at := pieces[enemy.number].at)]

    def errands(self, piece: Piece) -> dict[Square, Errand]:
        return errands(self.setup, self.state, self.side, piece.carrying) if piece.carrying else self._fetching

    def stops(self, piece: Piece) -> Mask:
        """Squares that a leg may end on but not run through."""
        return self.contact | (self.home if piece.carrying else self._pickups)

    def rings(self, piece: Piece, steps: int) -> Sequence[Mask]:
        """The squares whose shortest legal path is 0, 1, 2… steps long."""
        assert piece.at
        spread = _cached_rings if steps <= MOST_CACHED_STEPS else _rings
        return spread(self.terrain, piece.at, steps, self.enemies, self.stops(piece))

    def destinations(self, piece: Piece, rings: Sequence[Mask]) -> Mask:
        reached = sum(rings[1:])
        return reached if piece.carrying else reached & ~self._closed

    def ways(self, piece: Piece, rings: Sequence[Mask]) -> list[Mask]:
        """The part of each ring that a path may go on from."""
        passable = ~self.stops(piece) | rings[0]
        return [ring & passable for ring in rings]

    def path(self, piece: Piece, rings: Sequence[Mask], to: Square) -> list[Square]:
        """A shortest path with few turns, from the counter's own square to one in its rings."""
        goal = self.terrain.bit(to)
        length = next(steps for steps, ring in enumerate(rings) if ring & goal)
        return self.terrain.path(self.ways(piece, rings[:length]), to)

    def enemies_around(self, square: Square) -> list[Fighter]:
        if not self.contact & self.terrain.bit(square):
            return []
        return [enemy for enemy, at in self.enemy_squares if is_around(square, at)]


def _rings(terrain: Terrain, start: Square, steps: int, enemies: Mask, stops: Mask) -> tuple[Mask, ...]:
    frontier = terrain.bit(start)
    unseen, passable = ~(frontier | enemies), ~stops
    rings = [frontier]
    while frontier and len(rings) <= steps:
        ring = terrain.step(frontier) & unseen
        rings.append(ring)
        unseen ^= ring
        frontier = ring & passable
    return tuple(rings)


_cached_rings = lru_cache(maxsize=4096)(_rings)


def breaks_off(engaged: Sequence[object], met: Sequence[object], steps: int) -> bool:
    """Whether a leg leaves a combat, given the enemies around its first square and around its last."""
    return bool(engaged) and (steps > 1 or not all(enemy in met for enemy in engaged))


def legal_moves(setup: Setup, state: ArenaState) -> Iterator[tuple[Move, ...]]:
    """Each counter's moves."""
    field = Field(setup, state, state.turn)
    for fighter in setup.team[state.turn]:
        piece = state.pieces[fighter.number]
        if piece.steps:
            reach = field.destinations(piece, field.rings(piece, piece.steps))
            listed = _cached_moves if reach.bit_count() <= MOST_CACHED_MOVES else _moves
            yield listed(setup.terrain, fighter.side, fighter.id, reach)


def _moves(terrain: Terrain, side: Side, piece: str, reach: Mask) -> tuple[Move, ...]:
    return tuple([_shared_move(side, piece, square) for square in terrain.squares(reach)])


_cached_moves = lru_cache(maxsize=8192)(_moves)
_shared_move = lru_cache(maxsize=8192)(Move)


def move(play: Play, state: ArenaState, fighter: Fighter, to: Square) -> None:
    piece, field = state.pieces[fighter.number], Field(play.setup, state, fighter.side)
    assert piece.at
    rings = field.rings(piece, piece.steps)
    if not field.terrain.contains(to) or not field.destinations(piece, rings) & field.terrain.bit(to):
        raise Illegal(why_stuck(fighter, piece) or _why_not_there(field, fighter, piece, to))
    path = field.path(piece, rings, to)
    steps = len(path) - 1
    met = field.enemies_around(to)
    if breaks_off(field.enemies_around(piece.at), met, steps):
        break_off(play, fighter)
        if not play.pieces[fighter.number].hp:
            return
    play.arrive(fighter, to, steps=0 if met else piece.steps - steps, stopped=bool(met))
    contact = f", into contact with {' and '.join(enemy.label for enemy in met)}" if met else ""
    text = f"{fighter.label} moves from {square_name(piece.at)} to {square_name(to)}{contact}."
    play.tell("move", text, piece=fighter.id, path=path, to=to)
    if errand := field.errands(piece).get(to):
        run_errand(play, fighter, errand)


def break_off(play: Play, fighter: Fighter) -> None:
    damage = play.dice.d6(fighter.side)
    text = f"{fighter.label} breaks off from combat: {damage} damage."
    play.tell("break_off", text, piece=fighter.id, at=play.pieces[fighter.number].at, damage=damage)
    play.hurt(fighter, damage)


def why_stuck(fighter: Fighter, piece: Piece) -> str | None:
    if piece.stopped:
        return f"{fighter.label} came up against an enemy and cannot move again this round."
    return None if piece.steps else f"{fighter.label} has no steps left this round."


def _why_not_there(field: Field, fighter: Fighter, piece: Piece, to: Square) -> str:
    terrain = field.terrain
    if not terrain.contains(to):
        return "That square is off the map."
    name, goal = square_name(to), terrain.bit(to)
    if to == piece.at:
        return f"{fighter.label} is already on {name}."
    if to in terrain.walls:
        return f"{name} is a wall."
    if goal & field.enemies:
        return f"An enemy stands on {name}."
    if not field.destinations(piece, [0, goal]):
        return "No counter may stop on its own flag square, except to bring the enemy's flag home."
    needed = next((steps for steps, ring in enumerate(field.rings(piece, UNREACHABLE)) if ring & goal), None)
    if needed is None:
        return f"{fighter.label} has no way to {name}: every path is blocked, or has to stop on the way."
    return f"The shortest open path to {name} takes {needed} steps, and {fighter.label} has {piece.steps} left."
