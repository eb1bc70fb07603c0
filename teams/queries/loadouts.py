"""Which counter carries which piece of a team's equipment."""

from collections.abc import Sequence

from core.money import dollars
from core.refusals import Refusal
from games.rules.errors import Illegal
from games.rules.gear import Counter, GearTables, Weapon
from games.rules.rulebook import Lineup
from teams.models import Team
from teams.queries.shop import armoury_of

# The equipment ids that each counter carries, in roster order.
Carried = list[list[int]]


class Locker:
    """A team's counters and equipment, under the tables and the cap on gear that a match would use."""

    def __init__(self, team: Team, tables: GearTables | None = None, gear_cap: int | None = None) -> None:
        self.team = team
        self.armoury = armoury_of(team)
        self.gear_cap = gear_cap
        self.tables = tables = tables or team.gear_tables()
        roster = tables.roster(team.roster)
        if roster is None:
            raise Refusal("no_such_roster", f"The roster of {team.name} is not in the tables that apply here.")
        self.roster = roster
        # A weapon newer than a league's pinned tables stays at home.
        self.weapons = {item.pk: weapon for item in team.owned() if (weapon := tables.weapon(item.weapon.slug))}

    def check(self, carried: Carried) -> Carried:
        """`carried` with a list for every counter, if it is allowed."""
        counters = self.roster.counters
        if len(carried) > len(counters):
            raise Refusal("bad_loadout", f"{self.team.name} has only {len(counters)} counters.")
        ids = [item for gear in carried for item in gear]
        if not self.weapons.keys() >= set(ids):
            raise Refusal("bad_loadout", f"That loadout has equipment that {self.team.name} does not have to hand.")
        if twice := next((item for item in self.weapons if ids.count(item) > 1), None):
            raise Refusal("bad_loadout", f"The same {self.weapons[twice].name} cannot be carried twice.")
        for counter, gear in zip(counters, carried, strict=False):
            self.armoury.check_gear(counter, self._weapons(gear))
        if self.gear_cap is not None and self.value(carried) > self.gear_cap:
            worth, cap = dollars(self.value(carried)), dollars(self.gear_cap)
            raise Refusal("over_cap", f"That gear is worth {worth}, and this league lets a team field {cap}.")
        return [*carried, *([] for _ in counters[len(carried) :])]

    def value(self, carried: Carried) -> int:
        return sum(weapon.price for gear in carried for weapon in self._weapons(gear))

    def suggested(self) -> Carried:
        spare = dict(self.weapons)

        def take(slug: str) -> int:
            item = next(item for item, weapon in spare.items() if weapon.slug == slug)
            del spare[item]
            return item

        shares = self.armoury.share_out(self.roster, list(spare.values()))
        return self.repaired([[take(slug) for slug in share] for share in shares])

    def remembered(self) -> Carried:
        """The last loadout, with anything bought since handed to whoever has least."""
        bought_since = [item for item in self.weapons if item > self.team.loadout_mark]
        if len(bought_since) == len(self.weapons):
            return self.suggested()
        carried = self.repaired(self.team.loadout)
        for item in bought_since:
            kind = self.weapons[item].kind
            places = sorted(
                zip(self.roster.counters, carried, strict=True),
                key=lambda place: (sum(weapon.kind == kind for weapon in self._weapons(place[1])), len(place[1])),
            )
            if place := next((place for place in places if self._fits(carried, *place, item)), None):
                place[1].append(item)
        return carried

    def repaired(self, wanted: Carried) -> Carried:
        """As much of `wanted` as is still owned and allowed."""
        carried: Carried = [[] for _ in self.roster.counters]
        for counter, gear, wishes in zip(self.roster.counters, carried, wanted, strict=False):
            for item in wishes:
                if item in self.weapons and self._fits(carried, counter, gear, item):
                    gear.append(item)
        return carried

    def lineup(self, carried: Carried) -> Lineup:
        loadout = [[weapon.slug for weapon in self._weapons(gear)] for gear in carried]
        return Lineup(self.roster.slug, loadout, self.team.shown_counter_names)

    def _weapons(self, gear: Sequence[int]) -> list[Weapon]:
        return [self.weapons[item] for item in gear]

    def _fits(self, carried: Carried, counter: Counter, gear: list[int], item: int) -> bool:
        try:
            self.armoury.check_gear(counter, self._weapons([*gear, item]))
        except Illegal:
            return False
        return self.gear_cap is None or self.value(carried) + self.weapons[item].price <= self.gear_cap
