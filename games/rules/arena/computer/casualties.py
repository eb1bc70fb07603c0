"""The exact odds of each counter's HP after a round's combat and shooting, once both sides have moved.

Each blow and shot has the rules' own chance. Counters are treated as independent, and targets are picked in advance.
"""

from games.rules.arena.advice import chance_to_wound
from games.rules.arena.computer.survey import chance_to_hit, target_priority, units
from games.rules.arena.odds import splash_chance, splash_damage
from games.rules.arena.play import Play
from games.rules.arena.rounds import BLUE_FIRST, end_round, first_to_shoot
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shooting import shots_of, splashed
from games.rules.arena.state import ArenaState
from games.rules.basics import Side, other
from games.rules.dice import ScriptedDice
from games.rules.gear import Weapon


class Casualties:
    def __init__(self, setup: Setup, state: ArenaState) -> None:
        self.setup, self.state = setup, state
        # For each counter, the chance of each HP above 0.
        self.odds: list[dict[int, float]] = [{piece.hp: 1.0} if piece.at else {} for piece in state.pieces]
        self._fight()
        first = first_to_shoot(setup, state.first)
        self._shoot(first)
        self._shoot(other(first))

    def survival(self, fighter: Fighter) -> float:
        return sum(self.odds[fighter.number].values())

    def mean_hp(self, fighter: Fighter) -> float:
        return sum([hp * chance for hp, chance in self.odds[fighter.number].items()])

    def _fight(self) -> None:
        reds = units(self.setup, self.state, "red")
        for blue in units(self.setup, self.state, "blue"):
            around = self.setup.terrain.surround(blue.bit)
            for red in reds:
                if around & red.bit:
                    pairs = (blue.fighter, red.fighter), (red.fighter, blue.fighter)
                    chances = [self.survival(one) * chance_to_wound(one, foe) for one, foe in pairs]
                    for (one, foe), chance in zip(pairs, chances, strict=True):
                        self._wound(foe, chance, one.attack)

    def _shoot(self, side: Side) -> None:
        setup, pieces = self.setup, self.state.pieces
        priority = {foe.fighter.number: target_priority(setup, foe) for foe in units(setup, self.state, other(side))}
        choices = [(shooter, list(shots_of(setup, pieces, shooter))) for shooter in setup.team[side]]
        # Those with fewest targets commit first, so that the others can join in.
        for shooter, shots in sorted(choices, key=lambda choice: len(choice[1])):
            if not shots:
                continue
            target, gun = max(shots, key=lambda shot: priority[shot[0].number] * self._progress(shooter, *shot))
            hit = self.survival(shooter) * chance_to_hit(shooter.accuracy, gun, target.speed)
            self._wound(target, hit, gun.strength)
            for victim in splashed(setup, pieces, gun, target):
                self._wound(victim, hit * splash_chance(gun), splash_damage(gun))

    def _progress(self, shooter: Fighter, target: Fighter, gun: Weapon) -> float:
        shares = [chance * min(gun.strength, hp) / (hp + 2) for hp, chance in self.odds[target.number].items()]
        return chance_to_hit(shooter.accuracy, gun, target.speed) * sum(shares)

    def _wound(self, victim: Fighter, hit: float, damage: int) -> None:
        before = self.odds[victim.number]
        after = {hp: chance * (1 - hit) for hp, chance in before.items()}
        for hp, chance in before.items():
            if hp > damage:
                after[hp - damage] = after.get(hp - damage, 0) + chance * hit
        self.odds[victim.number] = after


def likeliest_next_round(setup: Setup, state: ArenaState) -> ArenaState | None:
    """The start of the next round, if each counter fares as it most probably will. None if the game may end first."""
    counters = list(zip(setup.fighters, state.pieces, strict=True))
    if state.outcome or any(piece.carrying and piece.at == setup.terrain.base[one.side] for one, piece in counters):
        return None
    odds, play = Casualties(setup, state), Play(setup, state, ScriptedDice([BLUE_FIRST]))
    for fighter, piece in counters:
        survival = odds.survival(fighter)
        if piece.at:
            play.hurt(fighter, piece.hp - (round(odds.mean_hp(fighter) / survival) if survival > 0.5 else 0))
    end_round(play)
    return None if play.outcome else play.step(plain=False).state
