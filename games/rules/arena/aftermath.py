"""Where effects act on counters: after a hit, and as a round ends (A33)."""

from typing import Any, NamedTuple

from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter
from games.rules.arena.state import Piece
from games.rules.effects.base import Condition
from games.rules.effects.catalogue import EFFECTS
from games.rules.gear import Weapon


class Affected(NamedTuple):
    """A counter as the `Subject` of one effect. `by` is the counter that the effect came from."""

    play: Play
    fighter: Fighter
    effect: str
    by: Fighter

    @property
    def piece(self) -> Piece:
        return self.play.pieces[self.fighter.number]

    @property
    def in_play(self) -> bool:
        """An earlier effect, or an earlier part of this one, may have killed it or ended the game."""
        return bool(self.piece.at) and not self.play.outcome

    def hurt(self, damage: int, words: str, shout: str) -> None:
        if self.in_play:
            self._tell(f"{words}: {damage} damage", shout, damage=damage)
            self.play.hurt(self.fighter, damage, by=self.by)

    def heal(self, hp: int, words: str, shout: str) -> None:
        healed = min(hp, self.fighter.hp - self.piece.hp)
        if self.in_play and healed > 0:
            self.play.change(self.fighter, hp=self.piece.hp + healed)
            self._tell(f"{words}: {healed} HP back", shout, healed=healed)

    def push(self, squares: int, words: str, shout: str) -> None:
        if self.in_play:
            self.play.push(self.fighter, self.by, squares, words, shout)

    def afflict(self, strength: int, rounds: int, words: str, shout: str) -> None:
        if not self.in_play:
            return
        conditions = {condition.effect: condition for condition in self.piece.conditions}
        if old := conditions.get(self.effect):
            strength, rounds = max(strength, old.strength), max(rounds, old.rounds)
        conditions[self.effect] = Condition(self.effect, strength, rounds, self.by.number)
        self.play.change(self.fighter, conditions=tuple(conditions.values()))
        self._tell(words, shout)

    def _tell(self, words: str, shout: str, **details: Any) -> None:
        text = f"{self.fighter.label} {words}."
        self.play.tell(
            "effect", text, piece=self.fighter.id, at=self.piece.at, effect=self.effect, shout=shout, **details
        )


def after_hit(play: Play, attacker: Fighter, target: Fighter, weapon: Weapon) -> None:
    for effect in weapon.all_effects:
        effect.after_hit(Affected(play, target, effect.key, attacker))


def at_round_end(play: Play) -> None:
    """Counter by counter, in roster order."""
    for fighter in play.setup.fighters:
        end_round_for(play, fighter)


def end_round_for(play: Play, fighter: Fighter) -> None:
    """First its conditions, and then its gear."""
    if conditions := play.pieces[fighter.number].conditions:
        lasting = [each._replace(rounds=each.rounds - 1) for each in conditions if each.rounds > 1]
        play.change(fighter, conditions=tuple(lasting))
        for each in conditions:
            EFFECTS[each.effect].linger(Affected(play, fighter, each.effect, play.setup.fighters[each.source]), each)
    for effect in fighter.worn:
        effect.at_round_end(Affected(play, fighter, effect.key, fighter))


def steps_for_round(fighter: Fighter, piece: Piece) -> int:
    if not piece.conditions:
        return fighter.speed
    lost = sum(EFFECTS[condition.effect].steps_lost(condition) for condition in piece.conditions)
    return max(fighter.speed - lost, min(fighter.speed, 1))
