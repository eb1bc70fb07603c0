"""Exact chances, counted over the faces of the dice."""

from functools import lru_cache

from games.rules.gear import Weapon


@lru_cache(maxsize=256)
def beats(lead: int) -> float:
    """The chance that D6 + `lead` is higher than another D6."""
    return sum(mine + lead > theirs for mine in range(1, 7) for theirs in range(1, 7)) / 36


def at_least(face: int) -> float:
    return min(max(7 - face, 0), 6) / 6


def aim(accuracy: int, gun: Weapon) -> int:
    return accuracy + (gun.accuracy_bonus if gun.special == "accuracy" else 0)


def hit_chance(accuracy: int, gun: Weapon, speed: int) -> float:
    return 1.0 if gun.special == "sure_hit" else beats(aim(accuracy, gun) - speed)


def splash_chance(gun: Weapon) -> float:
    return at_least(gun.splash_roll)


def splash_damage(gun: Weapon) -> int:
    return max(gun.strength - gun.splash_reduction, 0)
