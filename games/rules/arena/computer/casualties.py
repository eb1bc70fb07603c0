"""The exact odds of each counter's HP after a round's combat and shooting, once both sides have moved.

Each blow and shot has the rules' own chance. Counters are treated as independent, and targets are picked in advance.
What effects do after a hit, such as burning or knock-back, only sways the choice of target.
"""

from games.rules.arena.aftermath import end_round_for
from games.rules.arena.combat import fight_odds
from games.rules.arena.computer.survey import odds_of_shot, target_priority, units, worth_of_hit
from games.rules.arena.hits import splashed
from games.rules.arena.odds import Odds, splash_chance
from games.rules.arena.play import Play
from games.rules.arena.rounds import BLUE_FIRST, end_round, first_to_shoot
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shooting import shots_of
from games.rules.arena.state import ArenaState
from games.rules.basics import Side, other
from games.rules.dice import ScriptedDice
from games.rules.gear import Weapon


class Casualties:
    def __init__(self, setup: Setup, state: ArenaState) -> None:
        self.setup, self.state = setup, state
        # For each counter, the chance of each HP above 0.
        self.odds: list[dict[int, float]] = [{piece.hp: 1.0} if piece.at else {} for piece in state.pieces]
        if state.phase == "move":
            self._fight()
        first = first_to_shoot(setup, state.first)
        self._shoot(first)
        self._shoot(other(first))

    def survival(self, fighter: Fighter) -> float:
        return sum(self.odds[fighter.number].values())

    def mean_hp(self, fighter: Fighter) -> float:
        return sum([hp * chance for hp, chance in self.odds[fighter.number].items()])

    def end_round(self) -> None:
        """Also counts what the round's end is sure to bring: fires that are already lit, and healing."""
        for fighter, piece in zip(self.setup.fighters, self.state.pieces, strict=True):
            if piece.conditions or fighter.worn:
                after: dict[int, float] = {}
                for hp, chance in self.odds[fighter.number].items():
                    play = Play(self.setup, self.state, ScriptedDice([]))
                    play.change(fighter, hp=hp)
                    end_round_for(play, fighter)
                    if left := play.pieces[fighter.number].hp:
                        after[left] = after.get(left, 0) + chance
                self.odds[fighter.number] = after

    def _fight(self) -> None:
        reds = units(self.setup, self.state, "red")
        for blue in units(self.setup, self.state, "blue"):
            around = self.setup.terrain.surround(blue.bit)
            for red in reds:
                if around & red.bit:
                    pairs = (blue.fighter, red.fighter), (red.fighter, blue.fighter)
                    alive = [self.survival(one) for one, _ in pairs]
                    for (one, foe), chance in zip(pairs, alive, strict=True):
                        self._attack(one, foe, fight_odds(one, foe), chance)

    def _shoot(self, side: Side) -> None:
        setup, pieces = self.setup, self.state.pieces
        priority = {foe.fighter.number: target_priority(setup, foe) for foe in units(setup, self.state, other(side))}
        choices = [(shooter, list(shots_of(setup, pieces, shooter))) for shooter in setup.team[side]]
        # Those with fewest targets commit first, so that the others can join in.
        for shooter, shots in sorted(choices, key=lambda choice: len(choice[1])):
            if not shots:
                continue
            target, gun = max(shots, key=lambda shot: priority[shot[0].number] * self._progress(shooter, *shot))
            self._attack(shooter, target, odds_of_shot(shooter, gun, target), self.survival(shooter))

    def _attack(self, attacker: Fighter, target: Fighter, odds: Odds, alive: float) -> None:
        weapon, hit = odds.weapon, alive * odds.hit
        if odds.tries == 1:
            self._wound(target, hit, odds.damage)
        else:
            self._wound_repeatedly(target, odds, alive * float(odds.gate))
        for victim in splashed(self.setup, self.state.pieces, attacker, weapon, target):
            damage = weapon.attack.through(victim.armour, weapon.attack.blast_damage)
            self._wound(victim, hit * splash_chance(weapon), damage)

    def _progress(self, shooter: Fighter, target: Fighter, gun: Weapon) -> float:
        odds = odds_of_shot(shooter, gun, target)
        harm = worth_of_hit(odds)
        return odds.hit * sum([chance * min(harm, hp) / (hp + 2) for hp, chance in self.odds[target.number].items()])

    def _wound_repeatedly(self, victim: Fighter, odds: Odds, made: float) -> None:
        before = self.odds[victim.number]
        after = {hp: chance * (1 - made) for hp, chance in before.items()}
        for hp, chance in before.items():
            for hits, share in enumerate(odds.hits):
                if (left := hp - hits * odds.damage) > 0:
                    after[left] = after.get(left, 0) + chance * made * share
        self.odds[victim.number] = after

    def _wound(self, victim: Fighter, hit: float, damage: int) -> None:
        before = self.odds[victim.number]
        after = {hp: chance * (1 - hit) for hp, chance in before.items()}
        for hp, chance in before.items():
            if hp > damage:
                after[hp - damage] = after.get(hp - damage, 0) + chance * hit
        self.odds[victim.number] = after


def likeliest_next_round(setup: Setup, state: ArenaState, first: Side = "blue") -> ArenaState | None:
    """The start of the next round, if each counter fares as it most probably will. None if the game may end first.

    Where the rules roll for initiative, `first` wins that roll.
    """
    counters = list(zip(setup.fighters, state.pieces, strict=True))
    if state.outcome or any(piece.carrying and piece.at == setup.terrain.base[one.side] for one, piece in counters):
        return None
    initiative = BLUE_FIRST if first == "blue" else BLUE_FIRST - 1
    odds, play = Casualties(setup, state), Play(setup, state, ScriptedDice([initiative]))
    for fighter, piece in counters:
        survival = odds.survival(fighter)
        if piece.at:
            play.hurt(fighter, piece.hp - (round(odds.mean_hp(fighter) / survival) if survival > 0.5 else 0))
    end_round(play)
    return None if play.outcome else play.step(plain=False).state
