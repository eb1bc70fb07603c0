"""The Arena in the balance lab. Every kit is bought afresh with a new team's money, so that prices count."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import msgspec

from games.arena.figures import figures
from games.balance import BLUE, Bout, Contest
from games.rules.arena import RULEBOOK
from games.rules.basics import SIDES, Json, Side, other
from games.rules.gear import GearTables, Roster, Weapon
from games.rules.rulebook import Lineup

__all__ = ["contests", "figures"]

ARMOURY = RULEBOOK.armoury


class Squad(NamedTuple):
    roster: Roster
    weapons: Sequence[Weapon]


def contests(tables: Json, options: Json, layout: Json) -> dict[str, Contest]:
    gear = GearTables.of(tables)
    on_sale = {weapon.slug: weapon for weapon in gear.weapons if not weapon.retired}
    suggested = [_buy(gear, on_sale, kit.weapons, kit.weapons) for kit in ARMOURY.kits]

    def bouts(pairs: list[tuple[Squad, Squad]], sides: Sequence[Side] = SIDES) -> tuple[Bout, ...]:
        return tuple(
            Bout(_setup(options, layout, {side: ours, other(side): theirs}), side)
            for ours, theirs in pairs
            for side in sides
        )

    found = {}
    rosters = gear.rosters_on_offer
    size = len(rosters[0].counters)
    for slug, weapon in on_sale.items():
        if weapon.price <= ARMOURY.starting_money:
            # Any more must earn their place, or a price cut could weaken the kit by leaving the rest unarmed.
            least = min(max(ARMOURY.starting_money // 2 // weapon.price, 1), size)
            kit = _buy(gear, on_sale, [slug] * least, [slug, *ARMOURY.kits[0].weapons])
            pairs = [(Squad(roster, kit), Squad(roster, rival)) for roster in rosters for rival in suggested]
            found[f"kit:{slug}"] = Contest(f"{weapon.name} kit", _describe(kit), bouts(pairs))
    for first, second in combinations(rosters, 2):
        pairs = [(Squad(first, kit), Squad(second, kit)) for kit in suggested]
        found[f"roster:{first.slug}:{second.slug}"] = Contest(
            first.name, f"Against {second.name} with the same kit", bouts(pairs)
        )
    mirrors = [(Squad(roster, kit),) * 2 for roster in rosters for kit in suggested]
    found[BLUE] = Contest("Blue", "Against Red with the same roster and kit", bouts(mirrors, ["blue"]), of_board=True)
    return found


def _buy(gear: GearTables, on_sale: dict[str, Weapon], wanted: Sequence[str], staples: Sequence[str]) -> list[Weapon]:
    """Whatever of `wanted` the money runs to. A computer player spends the change among the `staples`."""
    money, bought = ARMOURY.starting_money, []
    for slug in wanted:
        if slug in on_sale and on_sale[slug].price <= money:
            bought.append(on_sale[slug])
            money -= on_sale[slug].price
    # Were the whole shop open, one bargain would creep into every kit and they would all look alike.
    shelf = set(staples) if on_sale.keys() >= set(staples) else on_sale.keys()
    shop = GearTables(tuple(on_sale[slug] for slug in sorted(shelf)), gear.rosters)
    return bought + [on_sale[slug] for slug in ARMOURY.shopping_list(shop, bought, money, "normal")]


def _setup(options: Json, layout: Json, squads: dict[Side, Squad]) -> Json:
    """It holds only what bears on play, so an edit that leaves both squads alone leaves it equal."""
    carried = {w.slug: msgspec.structs.replace(w, price=0) for squad in squads.values() for w in squad.weapons}
    rosters = {squad.roster.slug: squad.roster for squad in squads.values()}
    tables = GearTables(tuple(carried[slug] for slug in sorted(carried)), tuple(rosters.values()))
    lineups = {side: Lineup(roster.slug, ARMOURY.share_out(roster, kit)) for side, (roster, kit) in squads.items()}
    return RULEBOOK.compose(options, layout, msgspec.to_builtins(tables), lineups)


def _describe(kit: Sequence[Weapon]) -> str:
    counts = Counter(weapon.name for weapon in kit)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
