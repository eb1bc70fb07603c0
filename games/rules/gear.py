"""What a game with money, a shop and rosters adds to its rulebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from games.rules.basics import Json, Level, read
from games.rules.effects.base import KINDS, Attack, Effect, Kind
from games.rules.effects.catalogue import EFFECTS
from games.rules.effects.notation import in_order, read_effects
from games.rules.errors import Malformed

# The weapon slugs that each of a roster's counters carries, in roster order.
Loadout = Sequence[Sequence[str]]


# The effects that a weapon's `special` can name, and the fields that hold their numbers.
SPECIALS = {
    "accuracy": ("accuracy_bonus",),
    "splash": ("splash_radius", "splash_roll", "splash_reduction"),
    "sure_hit": (),
}


class Weapon(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """Anything that a counter carries: a gun, a hand weapon, or gear that is no weapon at all."""

    slug: str
    name: str
    kind: Kind
    price: int
    strength: int
    range: int = 0
    defence: int = 0
    special: Literal["", "accuracy", "splash", "sure_hit"] = ""
    accuracy_bonus: int = 0
    splash_radius: int = 0
    splash_roll: int = 0
    splash_reduction: int = 0
    # Those that it has as well as its special, as `effects.notation` writes them.
    effects: str = ""
    retired: bool = False

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        """Raises `Malformed` if `effects` cannot be read."""
        found = read_effects(self.effects)
        if self.special:
            found.append(EFFECTS[self.special](*(getattr(self, field) for field in SPECIALS[self.special])))
        return tuple(in_order(found))

    @cached_property
    def attack(self) -> Attack:
        attack = Attack(kind=self.kind, damage=self.strength, furthest=self.range)
        for effect in self.all_effects:
            attack = effect.shape(attack)
        return attack

    @cached_property
    def special_text(self) -> str:
        """All its effects, in words."""
        return "; ".join(effect.describe(self.attack) for effect in self.all_effects)

    @property
    def figures(self) -> list[str]:
        numbers = {"gun": [f"range {self.range}"], "hand": [f"DC {self.defence}"]}.get(self.kind)
        return [*([f"WS {self.strength}", *numbers] if numbers else []), *filter(None, [self.special_text])]

    def effect_faults(self) -> Iterator[str]:
        """A sentence for each way in which its effects mean nothing."""
        try:
            effects = self.all_effects
        except Malformed as error:
            yield str(error)
            return
        if self.kind == "gear" and not effects:
            yield "Gear does nothing without an effect. Give it one."
        if len({effect.key for effect in effects}) < len(effects):
            yield f"{EFFECTS[self.special].name} is already its special. Give each effect once."
        for effect in effects:
            if self.kind not in effect.fits:
                suited = " or ".join(KINDS[kind] for kind in effect.fits)
                yield f"{effect.name} is for {suited}, and this is {KINDS[self.kind]}."
            # A special by itself has always been taken as it stands, and stored tables must stay valid.
            elif self.effects and (fault := effect.fault(self.attack)):
                yield fault


def effects_to_explain(weapons: Sequence[Weapon]) -> dict[str, str]:
    """The rule of each effect that these weapons have, by name, unless the printed rules cover them all."""
    if not any(weapon.effects or (weapon.special and weapon.kind != "gun") for weapon in weapons):
        return {}
    used = {effect.key for weapon in weapons for effect in weapon.all_effects}
    return {effect.name: effect.rule for key, effect in EFFECTS.items() if key in used}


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


class Expansion(Struct, frozen=True):
    """Weapons and gear that are not the game's author's, which an admin may add to the tables."""

    slug: str
    name: str
    blurb: str
    weapons: tuple[Weapon, ...]

    def includes(self, weapon: Weapon) -> bool:
        """An admin may change its name and its numbers. With other effects it is a design of their own."""
        return any(_design(weapon) == _design(own) for own in self.weapons)


def _design(weapon: Weapon) -> tuple[str, ...]:
    return (weapon.slug, weapon.kind, *(effect.key for effect in weapon.all_effects))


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
    expansions: Sequence[Expansion] = ()

    @abstractmethod
    def check_gear(self, counter: Counter, gear: Sequence[Weapon]) -> None:
        """Raise `Illegal` if the counter cannot carry all of this."""

    @abstractmethod
    def share_out(self, roster: Roster, owned: Sequence[Weapon]) -> Loadout:
        """A sensible legal loadout from what a team owns."""

    @abstractmethod
    def shopping_list(self, tables: GearTables, owned: Sequence[Weapon], money: int, level: Level) -> list[str]:
        """The slugs that a computer player buys with `money`."""
