"""What the counters on a sheet carry, and what else they could be given before play begins.

Nothing here is saved. A change returns the side's new entry for `Sheet.loadouts`. Counters are numbered from 1.
"""

from abc import ABC, abstractmethod
from collections import Counter

import msgspec

from core.money import dollars
from core.refusals import Refusal
from games.rules.basics import SIDES, Json, Side
from games.rules.gear import GearTables, Roster, Weapon
from games.rules.rulebook import Lineup
from tabletop.models import Sheet
from teams.queries.loadouts import Carried, Locker
from teams.queries.loans import Pick, Wishes, loans_for


class Gear(ABC):
    rosters: dict[Side, Roster]

    @abstractmethod
    def lineup(self, side: Side) -> Lineup: ...

    @abstractmethod
    def offers(self, side: Side) -> dict[Weapon, str]:
        """The weapons that can be added, each with a few words on where it comes from."""

    @abstractmethod
    def summary(self, side: Side) -> str: ...

    @abstractmethod
    def add(self, side: Side, counter: int, weapon: Weapon) -> Json:
        """`weapon` is one of the offers."""

    @abstractmethod
    def remove(self, side: Side, counter: int, weapon: Weapon) -> Json:
        """The counter carries `weapon`."""


class OpenGear(Gear):
    """With no league there is no shop, so the players write down whatever their paper sheets say."""

    def __init__(self, sheet: Sheet, tables: GearTables) -> None:
        assert sheet.rulebook.armoury
        self.armoury, self.tables = sheet.rulebook.armoury, tables
        self.rosters = {side: tables.roster(sheet.rosters[side]) or tables.rosters[0] for side in SIDES}
        self.carried = {side: self._read(self.rosters[side], sheet.loadouts[side]["weapons"]) for side in SIDES}

    def lineup(self, side: Side) -> Lineup:
        return Lineup(self.rosters[side].slug, _slugs(self.carried[side]))

    def offers(self, side: Side) -> dict[Weapon, str]:
        return {weapon: dollars(weapon.price) for weapon in self.tables.weapons if not weapon.retired}

    def summary(self, side: Side) -> str:
        return f"Gear worth {dollars(sum(weapon.price for gear in self.carried[side] for weapon in gear))}."

    def add(self, side: Side, counter: int, weapon: Weapon) -> Json:
        carried = [list(gear) for gear in self.carried[side]]
        carried[counter - 1].append(weapon)
        self.armoury.check_gear(self.rosters[side].counters[counter - 1], carried[counter - 1])
        return {"weapons": _slugs(carried)}

    def remove(self, side: Side, counter: int, weapon: Weapon) -> Json:
        carried = [list(gear) for gear in self.carried[side]]
        carried[counter - 1].remove(weapon)
        return {"weapons": _slugs(carried)}

    def _read(self, roster: Roster, saved: list[list[str]]) -> list[list[Weapon]]:
        """An admin may have edited the tables since it was saved."""
        padded = [*saved, *([] for _ in roster.counters)][: len(roster.counters)]
        return [[weapon for slug in gear if (weapon := self.tables.weapon(slug))] for gear in padded]


class LeagueGear(Gear):
    """Each team's own equipment, under the league's cap, and whatever the league lends to the poorer side."""

    def __init__(self, sheet: Sheet, tables: GearTables) -> None:
        assert sheet.season and sheet.blue and sheet.red
        circuit = sheet.season.circuit
        teams = zip(SIDES, (sheet.blue, sheet.red), strict=True)
        self.lockers = {side: Locker(team, tables, circuit.gear_cap) for side, team in teams}
        self.rosters = {side: locker.roster for side, locker in self.lockers.items()}
        self.chosen = {side: sheet.loadouts.get(side, {}) for side in SIDES}
        self.carried = {side: self._carried(side) for side in SIDES}
        brought = [(self.lockers[side], self.carried[side], self._wishes(side)) for side in SIDES]
        self.loans = dict(zip(SIDES, loans_for(brought, circuit.gear_loan), strict=True))

    def lineup(self, side: Side) -> Lineup:
        return self.loans[side].lineup

    def offers(self, side: Side) -> dict[Weapon, str]:
        loan = self.loans[side]
        affordable = [weapon for weapon in loan.on_offer.values() if loan.left and weapon.price <= loan.left]
        spare = Counter(self._spare(side).values())
        owned = {weapon: f"{count} in the locker" for weapon, count in spare.items()}
        return owned | {weapon: f"borrow, {dollars(weapon.price)}" for weapon in affordable if weapon not in owned}

    def summary(self, side: Side) -> str:
        loan, cap = self.loans[side], self.lockers[side].gear_cap
        own = f"Gear worth {dollars(loan.fielded)}" + ("." if cap is None else f", of {dollars(cap)} allowed.")
        return f"{own} Borrows {dollars(loan.worth)} of a {dollars(loan.allowance)} loan." if loan.allowance else own

    def add(self, side: Side, counter: int, weapon: Weapon) -> Json:
        locker = self.lockers[side]
        held = [locker.tables.weapon(slug) for slug in self.lineup(side).loadout[counter - 1]]
        locker.armoury.check_gear(locker.roster.counters[counter - 1], [*filter(None, held), weapon])
        item = next((item for item, spare in self._spare(side).items() if spare == weapon), None)
        if item is None:
            return self._borrowing(side, [*self._picks(side), Pick(weapon.slug, counter)])
        carried = [list(gear) for gear in self.carried[side]]
        carried[counter - 1].append(item)
        return self.chosen[side] | {"carried": locker.check(carried)}

    def remove(self, side: Side, counter: int, weapon: Weapon) -> Json:
        picks = self._picks(side)
        if Pick(weapon.slug, counter) in picks:
            picks.remove(Pick(weapon.slug, counter))
            return self._borrowing(side, picks)
        carried = [list(gear) for gear in self.carried[side]]
        gear = carried[counter - 1]
        gear.remove(next(item for item in gear if self.lockers[side].weapons[item] == weapon))
        return self.chosen[side] | {"carried": carried}

    def _carried(self, side: Side) -> Carried:
        locker, chosen = self.lockers[side], self.chosen[side]
        return locker.repaired(chosen["carried"]) if "carried" in chosen else locker.remembered()

    def _wishes(self, side: Side) -> Wishes:
        return msgspec.convert(self.chosen[side].get("wishes", {}), Wishes)

    def _spare(self, side: Side) -> dict[int, Weapon]:
        taken = {item for gear in self.carried[side] for item in gear}
        return {item: weapon for item, weapon in self.lockers[side].weapons.items() if item not in taken}

    def _picks(self, side: Side) -> list[Pick]:
        return [Pick(item.weapon.slug, item.number) for item in self.loans[side].items]

    def _borrowing(self, side: Side, picks: list[Pick]) -> Json:
        return self.chosen[side] | {"wishes": msgspec.to_builtins(Wishes(tuple(picks), fill=False))}


def kit_loadout(sheet: Sheet, roster: Roster, kit_slug: str, tables: GearTables) -> Json:
    """What a side with no league starts with: one of the game's kits, shared out, or else nothing."""
    armoury = sheet.rulebook.armoury
    assert armoury
    kits = {kit.slug: kit.weapons for kit in armoury.kits} | {"none": ()}
    if kit_slug not in kits:
        raise Refusal("no_such_kit", f"The kit must be one of: {', '.join(kits)}.")
    weapons = [weapon for slug in kits[kit_slug] if (weapon := tables.weapon(slug)) and not weapon.retired]
    return {"weapons": [list(gear) for gear in armoury.share_out(roster, weapons)]}


def _slugs(carried: list[list[Weapon]]) -> list[list[str]]:
    return [[weapon.slug for weapon in gear] for gear in carried]
