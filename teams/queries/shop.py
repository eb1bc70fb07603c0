"""A team's equipment and the shop's stock, arranged for a page."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from core.refusals import Refusal
from games.rules.effects.base import KINDS
from games.rules.gear import Armoury, GearTables, Kit, Weapon, effects_to_explain
from teams.models import Equipment, Team
from teams.queries.bans import banned_weapons


@dataclass
class Pile:
    """Every copy that a team owns of one weapon."""

    weapon: Weapon | None
    banned: bool = False
    items: list[Equipment] = field(default_factory=list)

    @property
    def paid(self) -> int:
        return sum(item.price_paid for item in self.items)

    @property
    def to_return(self) -> list[Equipment]:
        return [item for item in self.items if item.returnable or self.banned]

    @property
    def next_return(self) -> Equipment | None:
        return next(reversed(self.to_return), None)


class Offer(NamedTuple):
    weapon: Weapon
    owned: int
    short_by: int


class Shelf(NamedTuple):
    """Weapons of one kind. `reach` is their range if they have one, or else their defence."""

    kind: str
    offers: list[Offer]
    most_strength: int
    most_reach: int
    # The slugs of those that come from an expansion, and not from the game's author.
    ours: set[str]

    @property
    def effects(self) -> dict[str, str]:
        return effects_to_explain([offer.weapon for offer in self.offers])


class KitOffer(NamedTuple):
    kit: Kit
    price: int
    contents: list[tuple[Weapon | None, int]]
    short_by: int


def piles(team: Team, tables: GearTables) -> list[Pile]:
    """A pile's `weapon` is None if the team's league has banned it, or pinned tables that are older than it."""
    by_slug: dict[str, Pile] = {}
    bans = banned_weapons(team)
    for item in team.owned():
        slug = item.weapon.slug
        by_slug.setdefault(slug, Pile(tables.weapon(slug), slug in bans)).items.append(item)
    return list(by_slug.values())


def shelves(team: Team, tables: GearTables, owned: list[Pile]) -> list[Shelf]:
    counts = {pile.weapon: len(pile.items) for pile in owned}
    by_kind: dict[str, list[Weapon]] = {}
    for weapon in sorted(catalogue(tables), key=lambda weapon: (list(KINDS).index(weapon.kind), weapon.price)):
        by_kind.setdefault(weapon.kind, []).append(weapon)
    return [
        Shelf(
            kind,
            [Offer(weapon, counts.get(weapon, 0), max(weapon.price - team.money, 0)) for weapon in weapons],
            max(weapon.strength for weapon in weapons),
            max(weapon.range or weapon.defence for weapon in weapons),
            {weapon.slug for weapon in weapons for each in armoury_of(team).expansions if each.includes(weapon)},
        )
        for kind, weapons in by_kind.items()
    ]


def kit_offers(team: Team, tables: GearTables) -> list[KitOffer]:
    return [
        KitOffer(
            kit,
            price,
            [(tables.weapon(slug), count) for slug, count in Counter(kit.weapons).items()],
            max(price - team.money, 0),
        )
        for kit, price in kits_on_sale(team, tables)
    ]


def catalogue(tables: GearTables) -> list[Weapon]:
    return [weapon for weapon in tables.weapons if not weapon.retired]


def kits_on_sale(team: Team, tables: GearTables) -> list[tuple[Kit, int]]:
    """Each kit whose weapons are all on sale, with its price."""
    prices = {weapon.slug: weapon.price for weapon in catalogue(tables)}
    kits = armoury_of(team).kits
    return [(kit, sum(prices[slug] for slug in kit.weapons)) for kit in kits if prices.keys() >= set(kit.weapons)]


def armoury_of(team: Team) -> Armoury:
    if team.rulebook.armoury is None:
        raise Refusal("no_shop", f"{team.rulebook.name} has no money or equipment.")
    return team.rulebook.armoury
