"""Gear that the poorer side borrows for one match. It is never equipment of the team, and no money moves for it.

A loan is not stored before the match. It is worked out from the borrower's wishes and from what both sides field
at that moment, so it is right whoever changes a loadout last.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from games.rules.errors import Illegal
from games.rules.gear import Armoury, Counter, GearTables, Weapon
from games.rules.rulebook import Lineup
from teams.models import Circuit, Team, tables_for
from teams.queries.loadouts import Carried, Locker

MOST_PICKS = 30


class Pick(Struct, frozen=True):
    weapon: str
    # The carrier's number in the roster, from 1. With none, it goes to whoever needs it most.
    counter: int | None = None


class Wishes(Struct, frozen=True):
    picks: tuple[Pick, ...] = ()
    # Whether what the picks leave of the allowance is spent as the computer would spend it.
    fill: bool = True


class Borrowed(NamedTuple):
    weapon: Weapon
    counter: Counter
    number: int
    # None if it was chosen only to fill the allowance.
    pick: Pick | None


def allowance(fielded: int, opposed: int, percent: int) -> int:
    """What a side may borrow, given the value of its own gear and of the gear that it faces."""
    return max(opposed - fielded, 0) * percent // 100


class Loan:
    """The picks that fit the allowance, in order, and then whatever fills the rest."""

    def __init__(self, locker: Locker, carried: Carried, allowance: int, wishes: Wishes) -> None:
        self.locker = locker
        self.allowance = allowance
        self.wishes = wishes
        self.fielded = locker.value(carried)
        self.items: list[Borrowed] = []
        self._gear = [[locker.weapons[item] for item in gear] for gear in carried]
        self.on_offer = {weapon.slug: weapon for weapon in locker.tables.weapons if not weapon.retired}
        shares = self._shares([self.on_offer[pick.weapon] for pick in wishes.picks if pick.weapon in self.on_offer])
        self.unmet = [pick for pick in wishes.picks if not self._lend(pick, shares, picked=True)]
        if wishes.fill and self.left:
            self._fill()

    @property
    def worth(self) -> int:
        return sum(item.weapon.price for item in self.items)

    @property
    def left(self) -> int:
        return self.allowance - self.worth

    @property
    def left_to_pick(self) -> int:
        """What the player can still choose. Gear that only fills the allowance gives way to a pick."""
        return self.allowance - sum(item.weapon.price for item in self.items if item.pick is not None)

    @property
    def picked_worth(self) -> int:
        """What all the picks would come to, whether they fit or not."""
        return sum(self.on_offer[pick.weapon].price for pick in self.wishes.picks if pick.weapon in self.on_offer)

    @property
    def lineup(self) -> Lineup:
        """The team's own gear and the borrowed gear together."""
        loadout = [[weapon.slug for weapon in gear] for gear in self._gear]
        return Lineup(self.locker.roster.slug, loadout, self.locker.team.shown_counter_names)

    def _fill(self) -> None:
        wanted = _best_buys(self.locker.armoury, self.locker.tables, self._held(), self.left)
        shares = self._shares(wanted)
        for weapon in wanted:
            self._lend(Pick(weapon.slug), shares, picked=False)

    def _held(self) -> tuple[Weapon, ...]:
        return tuple(weapon for gear in self._gear for weapon in gear)

    def _shares(self, added: Sequence[Weapon]) -> list[list[Weapon]]:
        """How the computer would share out everything, which decides between counters in equal need."""
        weapons = [*self._held(), *added]
        by_slug = {weapon.slug: weapon for weapon in weapons}
        shares = self.locker.armoury.share_out(self.locker.roster, weapons)
        return [[by_slug[slug] for slug in share] for share in shares]

    def _lend(self, pick: Pick, shares: list[list[Weapon]], picked: bool) -> bool:
        weapon = self.on_offer.get(pick.weapon)
        if weapon is None or weapon.price > self.left or not self.allowance:
            return False
        counters = self.locker.roster.counters
        able = [index for index in range(len(counters)) if pick.counter in (None, index + 1)]
        able = [index for index in able if self._has_room(index, weapon)]
        if not able:
            return False

        def need(index: int) -> tuple[int, int]:
            return _dearest(self._gear[index], weapon.kind), -_dearest(shares[index], weapon.kind)

        index = min(able, key=need)
        self._gear[index].append(weapon)
        self.items.append(Borrowed(weapon, counters[index], index + 1, pick if picked else None))
        return True

    def _has_room(self, index: int, weapon: Weapon) -> bool:
        try:
            self.locker.armoury.check_gear(self.locker.roster.counters[index], [*self._gear[index], weapon])
        except Illegal:
            return False
        return True


def _dearest(gear: Sequence[Weapon], kind: str) -> int:
    return max((weapon.price for weapon in gear if weapon.kind == kind), default=0)


@lru_cache(maxsize=256)
def _best_buys(armoury: Armoury, tables: GearTables, held: tuple[Weapon, ...], money: int) -> tuple[Weapon, ...]:
    """Dearest first. It is cached because a page that waits for a match asks every two seconds."""
    weapons = [weapon for slug in armoury.shopping_list(tables, held, money, "hard") if (weapon := tables.weapon(slug))]
    return tuple(sorted(weapons, key=lambda weapon: -weapon.price))


def loans_for(sides: Sequence[tuple[Locker, Carried, Wishes]], percent: int) -> list[Loan]:
    """A loan for each of two sides. At most one of them has an allowance."""
    values = [locker.value(carried) for locker, carried, _ in sides]
    return [
        Loan(locker, carried, allowance(fielded, opposed, percent), wishes)
        for (locker, carried, wishes), fielded, opposed in zip(sides, values, reversed(values), strict=True)
    ]


def loans_between(blue: Team, red: Team, circuit: Circuit) -> list[Loan]:
    """For a game on paper, where each team is taken to field its latest loadout."""
    tables = GearTables.of(tables_for(blue.game, circuit))
    lockers = [Locker(team, tables, circuit.gear_cap) for team in (blue, red)]
    return loans_for([(locker, locker.remembered(), Wishes()) for locker in lockers], circuit.gear_loan)
