"""What The Arena tells a board. Pieces are named by id, weapons by slug, and chances run from 0 to 1.

Every event has `type` and `text`, and `rolls` (`[{side, die, face}]`) if it rolled. The rest depends on its type:

    round          round
    initiative     side (who moves first in this round)
    phase          side, phase
    place          piece, to
    move           piece, to, path (from the square it left to `to`, both included)
    break_off      piece, at, damage; comes before the move, which does not happen if the counter dies
    take_flag, capture, hold (home with the flag, which must last out the round), take_orb, steal_orb, bank
                   piece, at
    give           piece, target
    combat         piece, target, attacker (null on a tie)
    swap           piece, weapon (null for bare hands)
    attack         piece, target, weapon (null for bare hands), hit, damage
    shot           piece, target, weapon, squares (the shooter's and the target's), hit, damage
    splash         piece (the shooter), target, at, hit, damage
    effect         piece, at, effect (its key), shout, and damage or healed if it changed the HP
    push           piece, to, path (only the square it stands on, if it had no room), shout
    death          piece, at, returns (the round)
    flag_returned  side (the flag's owner), at
    drop           piece, at, banked (the side whose base it fell into, or null)
    standoff       (both sides would have won this round, so neither does)
    orb_returned   side (whose base it left), at
    respawn        piece, at
    wait           piece
    game_over      winner, reason (capture, orbs, round_limit, resign, timeout or agreement)
"""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from msgspec import Raw

from games.rules.arena.objectives import Errand
from games.rules.arena.setup import Mode
from games.rules.arena.state import Load, Phase
from games.rules.basics import Json, Side, Square, Winner


class FighterScenery(TypedDict):
    side: Side
    name: str
    nickname: str  # its player's own name for it, or empty
    roster: str
    index: int  # in its roster, from 0
    hp: int  # when unhurt, so already halved under `half_health`
    speed: int
    accuracy: int
    combat: int
    armour: int  # like the four above, it counts what the gear adds
    gear: Sequence[str]


class Scenery(TypedDict):
    rows: Sequence[str]
    width: int
    height: int
    mode: Mode
    open_flag: bool
    round_limit: int | None
    half_health: bool
    return_fire: bool
    hold_it: bool
    slow_return: bool
    orb_points: int | None  # the points that win; null in Capture the Flag
    orb_centre: Square | None  # where scored orbs return
    initiative: bool  # false in Capture the Flag
    orb_count: int
    bases: dict[Side, Square]
    respawns: dict[Side, Square]
    pieces: dict[str, FighterScenery]
    # The fields of a `Weapon`, and its `special_text`, which is all its effects in words.
    # One with `effects` also has `nearest`, its minimum range, and `tries`, how often it rolls.
    weapons: dict[str, Json]
    tie_breaks: list[tuple[str, str]]  # the keys of `ScoreView` that count, in order, each with its label


class ConditionView(TypedDict):
    effect: str
    name: str
    text: str


class PieceView(TypedDict):
    at: Square | None
    hp: int
    carrying: Load | None
    steps: int
    stopped: bool
    in_combat: bool
    shot: bool
    hand: str | None  # the weapons it holds now; the rest of its gear is spare
    gun: str | None
    returns: int | None  # while it is off the board, the round in which it is due back
    conditions: NotRequired[list[ConditionView]]  # only while it has some


class FlagView(TypedDict):
    at: Square | None
    carrier: str | None


class ScoreView(TypedDict):
    took_flag: bool
    ground: int
    banked: int
    points: int
    kills: int


class View(TypedDict):
    round: int
    turn: Side | None
    phase: Phase
    moves_first: Side  # in this round
    shoots_first: Side
    winner: Winner | None
    status: str
    prompt: str
    pieces: dict[str, PieceView]
    orbs: Sequence[Square]  # a square is listed once for each orb on it
    banked: dict[Side, int]  # the orbs lying in each base; under `orb_points` they stay only until the round ends
    flags: dict[Side, FlagView]  # by owner; empty in Collect the Orbs
    scores: dict[Side, ScoreView]


class MoveAdvice(TypedDict):
    to: Square
    path: list[Square]
    steps: int
    breaks_off: bool
    combats: list[str]  # the enemies it would fight there, each a key of the piece's `combats`
    errand: Errand | None


class BreakOffAdvice(TypedDict):
    least: int
    most: int
    kill: float


class CombatAdvice(TypedDict):
    """One fight with one enemy, at the HP that both have now."""

    hit: float
    damage: int
    kill: float
    hurt: float
    harm: int
    die: float
    notes: NotRequired[list[str]]  # the effects of the two weapons, if they have any


class SplashAdvice(TypedDict):
    """The chances count the need to hit the target first."""

    piece: str
    hit: float
    damage: int
    kill: float


class ShotAdvice(TypedDict):
    """`hit` is the chance of at least one hit, and `damage` is that of each, after armour."""

    target: str
    gun: str
    hit: float
    damage: int
    kill: float
    splash: list[SplashAdvice]
    tries: NotRequired[int]  # only if it rolls more than once
    then: NotRequired[list[str]]  # what its effects would do to a target that is hit and lives


class PieceAdvice(TypedDict):
    moves: list[MoveAdvice] | Raw
    break_off: BreakOffAdvice | None  # null unless it starts around an enemy
    engaged: list[str]  # the enemies around it now
    combats: dict[str, CombatAdvice]
    shots: list[ShotAdvice]  # in the movement phase, the shots it would have if nobody moved
    reason: str | None  # why it cannot move, or shoot, in this phase


class Threat(TypedDict):
    at: Square
    by: list[str]


class Advice(TypedDict):
    side: Side | None
    phase: Phase
    pieces: dict[str, PieceAdvice]  # the counters of the side to act
    threatened: list[Threat] | Raw  # the squares that enemies can shoot from where they stand
