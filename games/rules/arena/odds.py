"""Exact chances, counted over the faces of the dice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from games.rules.arena.printed import BARE_HANDS
from games.rules.gear import Counter, Weapon


@lru_cache(maxsize=256)
def beats(lead: int) -> Fraction:
    """The chance that D6 + `lead` is higher than another D6."""
    return Fraction(sum(mine + lead > theirs for mine in range(1, 7) for theirs in range(1, 7)), 36)


def at_least(face: int) -> Fraction:
    return Fraction(min(max(7 - face, 0), 6), 6)


def aim(accuracy: int, gun: Weapon) -> int:
    return accuracy + (gun.accuracy_bonus if gun.special == "accuracy" else 0)


def hit_chance(accuracy: int, gun: Weapon, speed: int) -> Fraction:
    return Fraction(1) if gun.special == "sure_hit" else beats(aim(accuracy, gun) - speed)


def splash_chance(gun: Weapon) -> Fraction:
    """For one counter in the blast, once the shot has hit."""
    return at_least(gun.splash_roll) if gun.special == "splash" else Fraction(0)


def splash_damage(gun: Weapon) -> int:
    return max(gun.strength - gun.splash_reduction, 0)


@lru_cache(maxsize=1024)
def wound_chance(combat_lead: int, strength_lead: int) -> Fraction:
    """The chance to win a fight and then land the blow, given Combat less theirs, and WS less their DC."""
    return beats(combat_lead) * beats(strength_lead)


def combat_damage(
    attacker: Counter, weapons: Sequence[Weapon], defender: Counter, guards: Sequence[Weapon]
) -> Fraction:
    """The HP that `attacker` can expect to take off `defender` in one fight, each with these hand weapons."""
    strength = max(weapon.strength for weapon in (*weapons, BARE_HANDS))
    defence = max(weapon.defence for weapon in (*guards, BARE_HANDS))
    return strength * wound_chance(attacker.combat - defender.combat, strength - defence)
