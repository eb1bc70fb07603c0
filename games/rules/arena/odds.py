"""Exact chances, counted over the faces of the dice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from games.rules.arena.printed import BARE_HANDS
from games.rules.gear import Counter, Weapon

CERTAIN = Fraction(1)


class Odds:
    """Of one attack on one counter. `gate` is the chance that it is made at all, and `each` that one roll hits."""

    def __init__(self, weapon: Weapon, gate: Fraction, lead: int, armour: int) -> None:
        attack = weapon.attack
        self.weapon, self.gate, self.tries = weapon, gate, attack.tries
        self.each = each = CERTAIN if attack.sure else beats(lead + attack.bonus)
        self.damage = attack.through(armour, attack.damage)
        ways = [
            comb(self.tries, hits) * each**hits * (1 - each) ** (self.tries - hits) for hits in range(self.tries + 1)
        ]
        self.any_hit = gate * (1 - ways[0])
        # Against a target with HP to spare, and without what effects do later.
        self.mean_damage = gate * each * self.tries * self.damage
        # The chance of exactly 0, 1, 2… hits once the attack is made, and of at least so many in all.
        self.hits = [float(way) for way in ways]
        self._at_least = [float(gate * sum(ways[hits:])) for hits in range(self.tries + 1)]
        self.hit = self._at_least[1]

    def kill(self, hp: int) -> float:
        if self.damage * self.tries < hp:
            return 0.0
        return self._at_least[-(-hp // self.damage)]


@lru_cache(maxsize=256)
def beats(lead: int) -> Fraction:
    """The chance that D6 + `lead` is higher than another D6."""
    return Fraction(sum(mine + lead > theirs for mine in range(1, 7) for theirs in range(1, 7)), 36)


def at_least(face: int) -> Fraction:
    return Fraction(min(max(7 - face, 0), 6), 6)


@lru_cache(maxsize=4096)
def shot_odds(gun: Weapon, accuracy_lead: int, armour: int = 0) -> Odds:
    """`accuracy_lead` is the shooter's Accuracy less the target's Speed."""
    return Odds(gun, CERTAIN, accuracy_lead, armour)


@lru_cache(maxsize=4096)
def blow_odds(hands: tuple[Weapon, ...], combat_lead: int, defence: int, armour: int = 0) -> Odds:
    """Of winning a fight and then striking with the best of these hand weapons (A9). Of equals, that is the first."""

    def merit(weapon: Weapon) -> tuple[Fraction, int, int]:
        return (
            Odds(weapon, CERTAIN, weapon.strength - defence, armour).mean_damage,
            weapon.strength,
            len(weapon.all_effects),
        )

    best = max(hands, key=merit)
    return Odds(best, beats(combat_lead), best.strength - defence, armour)


def splash_chance(weapon: Weapon) -> Fraction:
    """For one counter in the blast, once the attack has hit."""
    blast = weapon.attack.blast
    return at_least(blast.roll) if blast else Fraction(0)


def later_damage(weapon: Weapon) -> int:
    return sum(effect.later_damage for effect in weapon.all_effects)


def combat_damage(
    attacker: Counter, weapons: Sequence[Weapon], defender: Counter, guards: Sequence[Weapon], armour: int = 0
) -> Fraction:
    """The HP that `attacker` can expect to take off `defender` through one fight, each with these hand weapons."""
    defence = max(weapon.defence for weapon in (*guards, BARE_HANDS))
    return whole_damage(blow_odds((*weapons, BARE_HANDS), attacker.combat - defender.combat, defence, armour))


def whole_damage(odds: Odds) -> Fraction:
    """The mean damage to the target, with all that the weapon's effects go on to do to it."""
    return odds.mean_damage + odds.any_hit * later_damage(odds.weapon)
