"""Every effect. They are written, described and applied in the order in which they stand here.

Records replay with these definitions, so what an effect does must not change once it is released. Its `worth` may.
"""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

from msgspec.structs import replace

from games.rules.effects.base import Attack, Blast, Body, Condition, Effect, Subject, number

EFFECTS: dict[str, type[Effect]] = {}

E = TypeVar("E", bound=Effect)


@dataclass_transform(frozen_default=True)
def effect(definition: type[E]) -> type[E]:
    EFFECTS[definition.key] = made = dataclass(frozen=True)(definition)
    return made


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


@effect
class Accuracy(Effect):
    key, name = "accuracy", "Accuracy"
    rule = "Add its number to the roll to hit with this gun, or to strike with this hand weapon."

    bonus: int = number("Bonus", 1, 99, usual=1)

    def describe(self, attack: Attack) -> str:
        return f"+{self.bonus} Accuracy" if attack.kind == "gun" else f"+{self.bonus} to strike"

    def fault(self, attack: Attack) -> str | None:
        return "A weapon that hits with no roll has no use for Accuracy." if attack.sure else None

    def shape(self, attack: Attack) -> Attack:
        return replace(attack, bonus=attack.bonus + self.bonus)


@effect
class SureHit(Effect):
    key, name = "sure_hit", "Sure hit"
    rule = "Nobody rolls for the shot or the blow: it hits. A hand weapon must still win the roll to attack."

    def describe(self, attack: Attack) -> str:
        return "Hits with no roll"

    def shape(self, attack: Attack) -> Attack:
        return replace(attack, sure=True)


@effect
class Splash(Effect):
    key, name = "splash", "Splash"
    rule = (
        "After a hit, roll a D6 for every other counter that is near the target and in its sight, friend or enemy. "
        "Those that it catches take the splash damage. A hand weapon never catches its own holder."
    )

    radius: int = number("Squares from the target", 1, 99, usual=1)
    roll: int = number("Roll that catches", 1, 6, usual=4)
    reduction: int = number("Taken off WS", 0, 99, usual=1)

    def describe(self, attack: Attack) -> str:
        return f"Splash: within {counted(self.radius, 'square')}, {attack.blast_damage} damage on {self.roll}+"

    def fault(self, attack: Attack) -> str | None:
        return None if attack.blast_damage else f"Splash takes {self.reduction} off WS, which leaves it no damage."

    def shape(self, attack: Attack) -> Attack:
        return replace(attack, blast=Blast(self.radius, self.roll, self.reduction))


@effect
class ExtraShots(Effect):
    key, name = "extra_shots", "Extra shots"
    rule = (
        "Roll each extra shot or blow against the same target, until it dies. Each one that hits does the weapon’s "
        "damage. The weapon’s other effects follow once, however many hit."
    )

    count: int = number("How many more", 1, 5, usual=1)

    def describe(self, attack: Attack) -> str:
        return counted(attack.tries, "shot" if attack.kind == "gun" else "blow")

    def shape(self, attack: Attack) -> Attack:
        return replace(attack, tries=attack.tries + self.count)


@effect
class Pierce(Effect):
    key, name = "pierce", "Piercing"
    rule = "Its hits and its splash ignore that much armour."

    armour: int = number("Armour ignored", 1, 99, usual=1)

    def describe(self, attack: Attack) -> str:
        return f"Pierces {self.armour} armour"

    def fault(self, attack: Attack) -> str | None:
        if attack.damage < 2:
            return "Armour never stops the last point of damage, so WS 1 has no use for Piercing."
        return None

    def shape(self, attack: Attack) -> Attack:
        return replace(attack, pierce=attack.pierce + self.armour)


@effect
class Burn(Effect):
    key, name = "burn", "Burning"
    rule = (
        "A target that is hit catches fire. It takes the damage as each round ends, starting with this one, "
        "and armour does not stop it. A kill goes to the counter that lit the fire."
    )

    damage: int = number("Damage a round", 1, 99, usual=1)
    rounds: int = number("Rounds", 1, 9, usual=2)

    def describe(self, attack: Attack) -> str:
        return f"Burns {self.damage} HP a round for {counted(self.rounds, 'round')}"

    def after_hit(self, target: Subject) -> None:
        words = f"catches fire: {self.damage} damage a round for {counted(self.rounds, 'round')}"
        target.afflict(self.damage, self.rounds, words, "On fire!")

    @staticmethod
    def linger(sufferer: Subject, condition: Condition) -> None:
        sufferer.hurt(condition.strength, "burns", "Burns")

    @classmethod
    def describe_condition(cls, condition: Condition) -> str:
        return f"burning {condition.strength} HP a round for {counted(condition.rounds, 'round')}"

    @property
    def later_damage(self) -> int:
        return self.damage * self.rounds


@effect
class Slow(Effect):
    key, name = "slow", "Slowing"
    rule = "A target that is hit has fewer steps in the next round, but always at least one. It dodges as well as ever."

    steps: int = number("Steps lost", 1, 30, usual=2)

    def describe(self, attack: Attack) -> str:
        return f"Slows by {counted(self.steps, 'step')}"

    def after_hit(self, target: Subject) -> None:
        # It has to outlast the end of this round, and is lifted at the end of the next.
        target.afflict(self.steps, 2, f"is slowed: {counted(self.steps, 'step')} fewer next round", "Slowed!")

    @staticmethod
    def steps_lost(condition: Condition) -> int:
        return condition.strength

    @classmethod
    def describe_condition(cls, condition: Condition) -> str:
        return f"slowed by {condition.strength}{' next round' * (condition.rounds > 1)}"

    @property
    def worth(self) -> float:
        return 0.5 * min(self.steps, 3)


@effect
class KnockBack(Effect):
    key, name = "knock_back", "Knock-back"
    rule = (
        "A target that is hit slides away from the attacker along its row, or along its column if they are more rows "
        "apart than columns. It stops short of a wall, an enemy or a flag square. It pays nothing for breaking off, "
        "and picks nothing up."
    )

    squares: int = number("Squares", 1, 9, usual=1)

    def describe(self, attack: Attack) -> str:
        return f"Knocks back {counted(self.squares, 'square')}"

    def after_hit(self, target: Subject) -> None:
        target.push(self.squares, "is knocked back", "Knocked back!")

    @property
    def worth(self) -> float:
        return 0.6 + 0.2 * min(self.squares, 3)


@effect
class MinimumRange(Effect):
    key, name = "min_range", "Minimum range"
    rule = "The gun cannot fire at a target that is nearer than this."
    fits = ("gun",)

    squares: int = number("Nearest target", 2, 999, usual=3)

    def describe(self, attack: Attack) -> str:
        return f"Minimum range {self.squares}"

    def fault(self, attack: Attack) -> str | None:
        if self.squares > attack.furthest:
            return (
                f"A minimum range of {self.squares} is beyond its range of {attack.furthest}, so it could never fire."
            )
        return None

    def shape(self, attack: Attack) -> Attack:
        return replace(attack, nearest=self.squares)


@effect
class Armour(Effect):
    key, name = "armour", "Armour"
    rule = "Take its number off each shot, blow and splash that hits its wearer, down to 1 damage."
    fits = ("gear",)

    points: int = number("Damage stopped", 1, 99, usual=1)

    def equip(self, body: Body) -> Body:
        return body._replace(armour=body.armour + self.points)

    @property
    def worth(self) -> float:
        return 0.3 * min(self.points, 4)


@effect
class Speed(Effect):
    key, name = "speed", "Speed"
    rule = "Add its number to its wearer’s Speed, both for walking and for dodging."
    fits = ("gear",)

    bonus: int = number("Bonus", 1, 9, usual=1)

    def describe(self, attack: Attack) -> str:
        return f"+{self.bonus} Speed"

    def equip(self, body: Body) -> Body:
        return body._replace(speed=body.speed + self.bonus)

    @property
    def worth(self) -> float:
        return 0.8 * min(self.bonus, 4)


@effect
class Heal(Effect):
    key, name = "heal", "Healing"
    rule = "As each round ends, after any burning, its carrier gets back this many HP, up to what it started with."
    fits = ("gear",)

    hp: int = number("HP a round", 1, 99, usual=2)

    def describe(self, attack: Attack) -> str:
        return f"Heals {self.hp} HP a round"

    def at_round_end(self, carrier: Subject) -> None:
        carrier.heal(self.hp, "is patched up", "Healed")

    @property
    def worth(self) -> float:
        return 0.33 * min(self.hp, 6)
