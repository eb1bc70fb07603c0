"""What a game with money, a shop and rosters adds to its rulebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.rules.basics import Json, Level, read

# The weapon slugs that each of a roster's counters carries, in roster order.
Loadout = Sequence[Sequence[str]]


class Weapon(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    kind: Literal["gun", "hand"]
    price: int
    strength: int
    range: int = 0
    defence: int = 0
    special: Literal["", "accuracy", "splash", "sure_hit"] = ""
    accuracy_bonus: int = 0
    splash_radius: int = 0
    splash_roll: int = 0
    splash_reduction: int = 0
    retired: bool = False

    @property
    def special_text(self) -> str:
        match self.special:
            case "accuracy":
                return f"+{self.accuracy_bonus} Accuracy"
            case "splash":
                damage = max(self.strength - self.splash_reduction, 0)
                return f"Splash: within {self.splash_radius} squares, {damage} damage on {self.splash_roll}+"
            case "sure_hit":
                return "Hits with no roll"
        return ""


class Counter(Struct, frozen=True):
    name: str
    hp: int
    speed: int
    accuracy: int
    combat: int


class Roster(Struct, frozen=True):
    slug: str
    name: str
    counters: tuple[Counter, ...]
    retired: bool = False


class Kit(Struct, frozen=True):
    slug: str
    name: str
    blurb: str
    weapons: tuple[str, ...]


class GearTables(Struct, frozen=True):
    """The part of a game's tables that shops and team sheets read."""

    weapons: tuple[Weapon, ...] = ()
    rosters: tuple[Roster, ...] = ()

    @classmethod
    def of(cls, tables: Json) -> "GearTables":
        return read(tables, cls, "The table of weapons and rosters")

    @property
    def rosters_on_offer(self) -> tuple[Roster, ...]:
        """Those that a new team may take."""
        return tuple(roster for roster in self.rosters if not roster.retired)

    def weapon(self, slug: str) -> Weapon | None:
        return next((weapon for weapon in self.weapons if weapon.slug == slug), None)

    def roster(self, slug: str) -> Roster | None:
        return next((roster for roster in self.rosters if roster.slug == slug), None)


class Armoury(ABC):
    starting_money: int
    losers_grant: int
    most_carried: int
    kits: Sequence[Kit]

    @abstractmethod
    def check_gear(self, counter: Counter, gear: Sequence[Weapon]) -> None:
        """Raise `Illegal` if the counter cannot carry all of this."""

    @abstractmethod
    def share_out(self, roster: Roster, owned: Sequence[Weapon]) -> Loadout:
        """A sensible legal loadout from what a team owns."""

    @abstractmethod
    def shopping_list(self, tables: GearTables, owned: Sequence[Weapon], money: int, level: Level) -> list[str]:
        """The slugs that a computer player buys with `money`."""
