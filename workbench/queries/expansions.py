"""A game's expansions, and how much of each is in the site's tables."""

from typing import Literal, NamedTuple

from msgspec.structs import asdict

from core.names import name_key
from core.refusals import Missing
from games.rules.basics import Json
from games.rules.gear import Expansion, GearTables, Weapon
from games.rules.registry import rulebook
from games.tables.current import current_tables
from games.tables.gear import WEAPONS

# "taken" means that some other row has its name or its slug.
State = Literal["absent", "on_sale", "retired", "taken"]


class Item(NamedTuple):
    weapon: Weapon
    state: State

    @property
    def cells(self) -> Json:
        return {column: value for column, value in asdict(self.weapon).items() if column in WEAPONS.columns}


class Stock(NamedTuple):
    expansion: Expansion
    items: list[Item]

    @property
    def states(self) -> set[State]:
        return {item.state for item in self.items}


def stocks(game: str) -> list[Stock]:
    armoury = rulebook(game).armoury
    if armoury is None:
        return []
    tables = GearTables.of(current_tables(game))
    return [
        Stock(each, [Item(weapon, _state(each, weapon, tables)) for weapon in each.weapons])
        for each in armoury.expansions
    ]


def stock_of(game: str, slug: str) -> Stock:
    stock = next((stock for stock in stocks(game) if stock.expansion.slug == slug), None)
    if stock is None:
        raise Missing("no_such_expansion", f"{rulebook(game).name} has no such expansion.")
    return stock


def _state(expansion: Expansion, weapon: Weapon, tables: GearTables) -> State:
    if stored := tables.weapon(weapon.slug):
        if not expansion.includes(stored):
            return "taken"
        return "retired" if stored.retired else "on_sale"
    return "taken" if any(name_key(other.name) == name_key(weapon.name) for other in tables.weapons) else "absent"
