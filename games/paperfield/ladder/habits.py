"""The ways in which the campaign's opponents depart from their level's usual play."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from games.ladder import Habit
from games.rules.basics import Level, Square
from games.rules.paperfield import firing, movement
from games.rules.paperfield.computer import choose
from games.rules.paperfield.computer.hard import Hard
from games.rules.paperfield.computer.players import Easy, Normal, Player, best_build
from games.rules.paperfield.computer.race import WON
from games.rules.paperfield.computer.survey import Stop
from games.rules.paperfield.game import Paperfield
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import Build, FieldState, Move, Shoot
from games.rules.protocol import Action


class Daydreamer(Easy):
    FORGETS = 0.8

    def advance(self) -> Move | None:
        return super().advance() if self.random.random() < 0.6 else None


class Camper(Easy):
    def build(self) -> Build | None:
        camps = [build for _, build in sorted(self.camps(), key=lambda offer: -offer[0])]
        return camps[0] if camps else super().build()


class Rusher(Normal):
    def wants_to_fire(self) -> bool:
        return False


class Scout(Normal):
    def advance(self) -> Move | None:
        return _step_towards_town(self, hindmost=False)


class Shepherd(Normal):
    def advance(self) -> Move | None:
        if self.position.in_town(self.side) == self.ours.needed - 1:
            return super().advance()
        return _step_towards_town(self, hindmost=True)


class Wrecker(Normal):
    def value_of(self, target: Square) -> float:
        """Anything is worth a shot, unless losing it would do her more harm than her enemy."""
        value = super().value_of(target)
        return value if value < 0 else max(value, 1)

    def aim(self, shots: list[Shoot]) -> Shoot:
        at_works = [shot for shot in shots if shot.to not in self.position.enemies and self.value_of(shot.to) > 0]
        return self.best_shot(at_works) if at_works else super().aim(shots)

    def build(self) -> Build | None:
        return best_build(*self.bridges()) or super().build()


class TrophyHunter(Hard):
    @cached_property
    def trophies(self) -> list[Square]:
        enemies = self.position.enemies
        toughest = max((unit.kind.strength for unit in enemies.values()), default=0)
        return [box for box, unit in enemies.items() if unit.kind.strength == toughest]

    def aim(self, shots: list[Shoot]) -> Shoot:
        return super().aim([shot for shot in shots if shot.to in self.trophies] or shots)

    def wants_to_fire(self) -> bool:
        return super().wants_to_fire() and any(box in self.trophies for _, box in firing.lines_of_fire(self.position))


class Turtle(Hard):
    def _score(self, stops: dict[int, Stop]) -> float:
        return super()._score({unit: stop._replace(risk=stop.risk * 5) for unit, stop in stops.items()})


class Gunner(Hard):
    def marching_order(self) -> list[Unit]:
        return sorted(super().marching_order(), key=lambda unit: -unit.kind.reach)

    def _score(self, stops: dict[int, Stop]) -> float:
        score = super()._score({unit: stop._replace(shot=stop.shot * 2) for unit, stop in stops.items()})
        longest = max((stop.unit.kind.reach for stop in stops.values()), default=0)
        behind = sum(stop.lag for stop in stops.values() if stop.unit.kind.reach == longest)
        return score if score == WON else score - behind / 2


def _step_towards_town(player: Normal, *, hindmost: bool) -> Move | None:
    """A move for the first unit that can get nearer, counting from the back or from the front."""
    position, to_town = player.position, player.ours.to_town
    if not position.state.steps:
        return None
    for origin in sorted(player.shuffled(position.friends), key=to_town.__getitem__, reverse=hindmost):
        costs = movement.within_steps(position, origin)
        if nearer := [box for box in costs if box not in position.filled and to_town[box] < to_town[origin]]:
            return Move(player.side, position.friends[origin].id, player.destination(player.shuffled(nearer), costs))
    return None


def _played_by(name: str, text: str, player: type[Player]) -> Habit:
    """The player's class is built on that of its opponent's level."""

    def play(game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
        return player(Position(game.setup, state), random).act()

    return Habit(name, text, play)


def _think_ahead(game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
    return choose(Position(game.setup, state), level, random)


def _dash(game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
    position = Position(game.setup, state)
    if state.phase != "deploy" and not position.in_town(position.side):
        return Scout(position, random).act()
    return _think_ahead(game, state, level, random)


DAYDREAMS = _played_by("Daydreams", "He often forgets to move, and nearly always forgets to fire.", Daydreamer)
CAMPS = _played_by("Camps", "She pitches a tent at every chance, even with units to rebuild.", Camper)
RUSHES = _played_by("Rushes", "She drives straight for the town, and never stops to fire.", Rusher)
HERDS = _played_by("Herds", "He moves whoever is last, so his force arrives all together.", Shepherd)
WRECKS = _played_by("Wrecks", "She fires at any bridge that she can spare, before your units.", Wrecker)
HUNTS = _played_by("Hunts trophies", "He rolls to fire only if he can see your toughest unit.", TrophyHunter)
TURTLES = _played_by("Turtles", "He gives up ground to keep his units out of your fire.", Turtle)
BOMBARDS = _played_by("Bombards", "She leads with her longest guns, frail as they are.", Gunner)
DASHES = Habit("Dashes", "He races one unit into the town, and only then starts to think.", _dash)
THINKS_AHEAD = Habit("Thinks ahead", "She weighs every plan against the odds of your reply.", _think_ahead)
