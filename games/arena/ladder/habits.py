"""The ways in which the campaign's opponents depart from their level's usual play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from games.ladder import Habit
from games.rules.arena.computer import actions_in_style, computer_actions
from games.rules.arena.computer.moving import Mover
from games.rules.arena.computer.style import STYLES
from games.rules.arena.computer.survey import Survey, Unit
from games.rules.arena.game import Arena
from games.rules.arena.state import ArenaState, Shoot
from games.rules.arena.terrain import Mask
from games.rules.basics import Level
from games.rules.geometry import distance
from games.rules.protocol import Action

# As far as a Bazooka's blast reaches.
CROWD_RADIUS = 2
WAITING_ROUNDS = 2


class Biased(Survey, ABC):
    """Adds a liking of its own, in steps, to what a square is worth. A carrier still has only its errand in mind."""

    @abstractmethod
    def liking(self, unit: Unit, square: Mask) -> float: ...

    def appraiser(self, unit: Unit, laden: bool) -> Callable[[Mask], float]:
        usual = super().appraiser(unit, laden)
        return usual if laden else lambda square: usual(square) + self.liking(unit, square)

    def gap(self, square: Mask) -> int:
        """How far the nearest enemy is."""
        at = next(self.terrain.squares(square))
        return min((distance(at, enemy.piece.at) for enemy in self.enemies if enemy.piece.at), default=0)


class Dawdler(Biased):
    def liking(self, unit: Unit, square: Mask) -> float:
        return 0 if square & self.terrain.step(self.terrain.step(unit.bit) | unit.bit) else -20


class Brawler(Biased):
    def liking(self, unit: Unit, square: Mask) -> float:
        return 7 * (self.gap(square) == 1)


class Flincher(Biased):
    def liking(self, unit: Unit, square: Mask) -> float:
        return 5 * min(self.gap(square), 3)


class Lurker(Biased):
    def liking(self, unit: Unit, square: Mask) -> float:
        return -6 * max(self.to_home.cost(square) - 2, 0)


class Pouncer(Biased):
    def liking(self, unit: Unit, square: Mask) -> float:
        at = next(self.terrain.squares(square))
        thieves = [enemy.piece.at for enemy in self.enemies if enemy.piece.carrying and enemy.piece.at]
        return -4 * sum(distance(at, thief) for thief in thieves)


def _play(
    game: Arena, state: ArenaState, level: Level, random: Random, bias: type[Biased] | None = None, **changes: Any
) -> Sequence[Action]:
    style = replace(STYLES[level], **changes)
    if bias is None or state.phase != "move":
        return actions_in_style(game, state, style, random)
    mover = Mover(game, state, style, random)
    mover.survey = bias(game.setup, state, style, mover.survey.awaited)
    return mover.plan()


def _leaning(name: str, text: str, bias: type[Biased] | None = None, **changes: Any) -> Habit:
    """A habit that is its level's style with these weights changed."""
    return Habit(name, text, lambda game, state, level, random: _play(game, state, level, random, bias, **changes))


def _shell_crowds(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
    shots = [shot for shot in game.legal_actions(state) if isinstance(shot, Shoot)] if state.phase == "shoot" else []
    if not shots:
        return _play(game, state, level, random, aggression=0.9)
    counters = zip(game.setup.fighters, state.pieces, strict=True)
    enemies = {fighter.id: piece.at for fighter, piece in counters if piece.at and fighter.side != state.turn}

    def crowd_round(shot: Shoot) -> int:
        return sum(distance(enemies[shot.target], square) <= CROWD_RADIUS for square in enemies.values())

    return [max(random.sample(shots, len(shots)), key=crowd_round)]


def _bide_time(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
    if state.round > WAITING_ROUNDS or any(piece.carrying for piece in state.pieces):
        return computer_actions(game, state, "expert", random)
    return _play(game, state, level, random, Lurker)


DAWDLES = _leaning("Dawdles", "Unless they have your flag, his team takes two steps a turn.", Dawdler, aggression=0)
RUSHES = _leaning(
    "Rushes",
    "All six run for your flag, and nobody stays home.",
    runners=1,
    guards=0,
    aggression=0,
    caution=0,
    chases=False,
)
TURTLES = _leaning("Turtles", "Five stay at home, and only one comes for your flag.", guards=0.84)
BRAWLS = _leaning("Brawls", "His team picks a fight with anyone in reach.", Brawler, caution=0, detour=0)
FLINCHES = _leaning("Flinches", "Her team keeps out of arm's reach, and shoots from there.", Flincher, aggression=1)
RECALLS = _leaning(
    "Returns to sender",
    "He leaves his flag unguarded. Lift it, and all six come for you.",
    Pouncer,
    ambush=True,
    guards=0,
    runners=0.67,
)
SQUATS = _leaning("Squats", "He sits on the centre square, where banked orbs come back.", centre=12)
SHELLS_CROWDS = Habit("Shells crowds", "She fires wherever your team stands closest together.", _shell_crowds)
BIDES_TIME = Habit("Bides her time", "She lies in wait for two rounds, then plays as an expert.", _bide_time)
THINKS_AHEAD = Habit("Thinks ahead", "She plays out your reply before she makes a move.", computer_actions)
