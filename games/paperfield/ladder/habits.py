"""The ways in which the campaign's opponents depart from their level's usual play."""

from collections.abc import Sequence
from random import Random

from games.ladder import Habit
from games.rules.basics import Level, Square
from games.rules.paperfield import firing, movement
from games.rules.paperfield.computer import choose
from games.rules.paperfield.computer.hard import Hard
from games.rules.paperfield.computer.players import Easy, Normal, Player, best_build
from games.rules.paperfield.computer.survey import Stop
from games.rules.paperfield.game import Paperfield
from games.rules.paperfield.position import Position
from games.rules.paperfield.state import Build, FieldState, Move, Shoot
from games.rules.protocol import Action

DASHING_ROUNDS = 2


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


class Shepherd(Normal):
    def advance(self) -> Move | None:
        position, to_town = self.position, self.ours.to_town
        if not position.state.steps or position.in_town(self.side) == self.ours.needed - 1:
            return super().advance()
        for origin in sorted(self.shuffled(position.friends), key=to_town.__getitem__, reverse=True):
            costs = movement.within_steps(position, origin)
            if nearer := [box for box in costs if box not in position.filled and to_town[box] < to_town[origin]]:
                return Move(self.side, position.friends[origin].id, self.destination(self.shuffled(nearer), costs))
        return None


class Wrecker(Normal):
    def aim(self, shots: list[Shoot]) -> Shoot:
        at_works = [shot for shot in shots if shot.to not in self.position.enemies and self.value_of(shot.to) > 0]
        return self.best_shot(at_works) if at_works else super().aim(shots)

    def build(self) -> Build | None:
        return best_build(*self.bridges()) or super().build()


class TrophyHunter(Hard):
    def value_of(self, target: Square) -> float:
        if target in self.position.enemies:
            return sum(firing.strength_of(self.position, target))
        return min(super().value_of(target), 1)


class Turtle(Hard):
    def _score(self, stops: dict[int, Stop]) -> float:
        return super()._score({unit: stop._replace(risk=stop.risk * 2.5) for unit, stop in stops.items()})


class Gunner(Hard):
    def _score(self, stops: dict[int, Stop]) -> float:
        return super()._score({unit: stop._replace(shot=stop.shot * 3) for unit, stop in stops.items()})


def _played_by(name: str, text: str, player: type[Player]) -> Habit:
    """The player's class is built on that of its opponent's level."""

    def play(game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
        return player(Position(game.setup, state), random).act()

    return Habit(name, text, play)


def _think_ahead(game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
    return choose(Position(game.setup, state), level, random)


def _dash(game: Paperfield, state: FieldState, level: Level, random: Random) -> Sequence[Action]:
    if state.phase != "deploy" and state.round <= DASHING_ROUNDS:
        return Rusher(Position(game.setup, state), random).act()
    return _think_ahead(game, state, level, random)


DAYDREAMS = _played_by("Daydreams", "He often forgets to move, and nearly always forgets to fire.", Daydreamer)
CAMPS = _played_by("Camps", "She pitches a tent at every chance, even with units to rebuild.", Camper)
RUSHES = _played_by("Rushes", "She drives straight for the town, and never stops to fire.", Rusher)
HERDS = _played_by("Herds", "He moves whoever is last, so his force arrives all together.", Shepherd)
WRECKS = _played_by("Wrecks", "She fires at your bridges and bases before your units.", Wrecker)
HUNTS = _played_by("Hunts trophies", "He fires at the toughest unit that he can see.", TrophyHunter)
TURTLES = _played_by("Turtles", "He gives up ground to keep his units out of your fire.", Turtle)
BOMBARDS = _played_by("Bombards", "She would rather line up a shot than take a step.", Gunner)
DASHES = Habit("Dashes", "He races for two rounds, and only then starts to think.", _dash)
THINKS_AHEAD = Habit("Thinks ahead", "She weighs every plan against the odds of your reply.", _think_ahead)
