"""What an effect is, and the few places where one can reach into a game."""

from dataclasses import astuple, dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from msgspec import Struct

Kind = Literal["gun", "hand", "gear"]
KINDS: dict[Kind, str] = {"gun": "a gun", "hand": "a hand weapon", "gear": "gear"}
WEAPONS: tuple[Kind, ...] = ("gun", "hand")


class Blast(NamedTuple):
    radius: int
    # A bystander is caught on this roll or more, and takes the attack's damage less `reduction`.
    roll: int
    reduction: int


class Attack(Struct, frozen=True, kw_only=True):
    """How a weapon is rolled, once its effects have shaped it. The dice and the exact odds both read only this."""

    kind: Kind
    damage: int
    # The nearest and furthest that a gun's target may be.
    nearest: int = 0
    furthest: int = 0
    bonus: int = 0
    sure: bool = False
    tries: int = 1
    pierce: int = 0
    blast: Blast | None = None

    @property
    def blast_damage(self) -> int:
        return max(self.damage - self.blast.reduction, 0) if self.blast else 0

    def through(self, armour: int, damage: int) -> int:
        """What is left of some of its damage. Armour never stops the last point."""
        return max(damage - max(armour - self.pierce, 0), min(damage, 1))


class Body(NamedTuple):
    """A counter's statistics, which its gear may change before the game begins."""

    hp: int
    speed: int
    accuracy: int
    combat: int
    armour: int = 0


class Condition(NamedTuple):
    """What an effect has left on a counter. It is saved as an array, and is gone when the counter dies."""

    effect: str
    strength: int
    # How many more ends of a round it lasts for.
    rounds: int
    # The number of the counter that caused it.
    source: int


class Subject(Protocol):
    """The counter that an effect is acting on. Nothing here rolls a die, which is what keeps the odds exact.

    Each `words` follows the counter's name in the log, and each `shout` is shown over it on the board.
    """

    def hurt(self, damage: int, words: str, shout: str) -> None:
        """Armour does not stop this."""

    def heal(self, hp: int, words: str, shout: str) -> None:
        """Up to the HP that it started with."""

    def push(self, squares: int, words: str, shout: str) -> None:
        """Away from the attacker, as far as there is room."""

    def afflict(self, strength: int, rounds: int, words: str, shout: str) -> None:
        """Give it this effect's `Condition`. If it has that already, it keeps the higher of each number."""


class Number(Struct, frozen=True):
    key: str
    label: str
    least: int
    most: int
    usual: int


def number(label: str, least: int, most: int, usual: int) -> Any:
    """Declares one of an effect's numbers. `usual` is what the editor starts from."""
    return field(metadata={"limits": (label, least, most, usual)})


@dataclass(frozen=True)
class Effect:
    """A subclass is the whole definition of an effect. Its fields are its numbers, in the order they are written."""

    key: ClassVar[str]
    name: ClassVar[str]
    # For the rules page, the printed kit and the editor.
    rule: ClassVar[str]
    fits: ClassVar[tuple[Kind, ...]] = WEAPONS

    @classmethod
    def numbers(cls) -> list[Number]:
        return [Number(each.name, *each.metadata["limits"]) for each in fields(cls)]

    @property
    def values(self) -> tuple[int, ...]:
        return astuple(self)

    def describe(self, attack: Attack) -> str:
        """A few words with its numbers, for the shop, the board and the sheets."""
        return " ".join([self.name, *map(str, self.values)])

    def fault(self, attack: Attack) -> str | None:
        """Why it would mean nothing on this weapon, as all its effects have shaped it."""
        return None

    def shape(self, attack: Attack) -> Attack:
        """For a weapon: changes how it is rolled."""
        return attack

    def after_hit(self, target: Subject) -> None:
        """For a weapon: acts once on a target that was hit and is still alive."""

    def equip(self, body: Body) -> Body:
        """For gear: changes its carrier's statistics."""
        return body

    def at_round_end(self, carrier: Subject) -> None:
        """For gear: acts on its carrier as each round ends."""

    @staticmethod
    def linger(sufferer: Subject, condition: Condition) -> None:
        """Acts on a counter that has this effect's condition, as each round ends."""

    @staticmethod
    def steps_lost(condition: Condition) -> int:
        """By a counter that begins a round with this effect's condition."""
        return 0

    @classmethod
    def describe_condition(cls, condition: Condition) -> str:
        return cls.name.lower()

    @property
    def later_damage(self) -> int:
        """All the damage that `after_hit` leads to, if the target lives to take it."""
        return 0

    @property
    def worth(self) -> float:
        """What computer players think it adds, in HP: for a weapon at each hit, and for gear in each round.

        They work out for themselves whatever `shape` does.
        """
        # Some of it is never taken: the target dies first, or is alight already.
        return 0.6 * self.later_damage
