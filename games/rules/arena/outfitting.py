"""Judges weapons by their numbers alone, so that shopping and equipping follow any table."""

from collections.abc import Sequence

from games.rules.arena.odds import beats, splash_chance, splash_damage
from games.rules.arena.printed import BARE_HANDS
from games.rules.basics import Level
from games.rules.gear import GearTables, Loadout, Roster, Weapon


def worth(weapon: Weapon) -> float:
    """Roughly the damage that a weapon adds in a round, against a counter as good as its holder."""
    if weapon.kind == "hand":
        dealt = weapon.strength * beats(weapon.strength - 2) - BARE_HANDS.strength * beats(BARE_HANDS.strength - 2)
        spared = 3 * (beats(3) - beats(3 - weapon.defence))
        return 0.2 * (dealt + spared)
    hit = 1.0 if weapon.special == "sure_hit" else beats(weapon.accuracy_bonus if weapon.special == "accuracy" else 0)
    damage: float = weapon.strength
    if weapon.special == "splash":
        damage += 0.4 * min(weapon.splash_radius, 3) * splash_chance(weapon) * splash_damage(weapon)
    return hit * damage * min(weapon.range, 12) / (min(weapon.range, 12) + 1.5)


def share_out(roster: Roster, owned: Sequence[Weapon], spares: int) -> Loadout:
    """The best guns go to the best shots and the best blades to the best fighters. A spare must add something."""
    counters = roster.counters
    carried: list[list[Weapon]] = [[] for _ in counters]
    left_over: list[Weapon] = []
    for kind, skill in (("gun", "accuracy"), ("hand", "combat")):
        holders = sorted(range(len(counters)), key=lambda n: (-getattr(counters[n], skill), -counters[n].speed))
        weapons = sorted((weapon for weapon in owned if weapon.kind == kind), key=worth, reverse=True)
        for holder, weapon in zip(holders, weapons, strict=False):
            carried[holder].append(weapon)
        left_over += weapons[len(holders) :]
    room = [spares] * len(counters)
    for spare in left_over:
        for holder, gear in enumerate(carried):
            if room[holder] and not any(_outdoes(weapon, spare) for weapon in gear):
                gear.append(spare)
                room[holder] -= 1
                break
    return [[weapon.slug for weapon in gear] for gear in carried]


def _outdoes(weapon: Weapon, spare: Weapon) -> bool:
    numbers = ("strength", "range", "defence")
    return weapon.kind == spare.kind and all(getattr(weapon, name) >= getattr(spare, name) for name in numbers)


def shopping_list(tables: GearTables, owned: Sequence[Weapon], money: int, level: Level) -> list[str]:
    """The purchases that add most to the team. An easy player leaves some of its money unspent."""
    hands = max((len(roster.counters) for roster in tables.rosters), default=0)
    budget = money * 2 // 3 if level == "easy" else money
    on_sale = [weapon for weapon in tables.weapons if not weapon.retired]
    guns, blades = (
        _baskets([weapon for weapon in on_sale if weapon.kind == kind], held, budget)
        for kind in ("gun", "hand")
        for held in [sorted([0.0] * hands + [worth(w) for w in owned if w.kind == kind], reverse=True)[:hands]]
    )
    affordable = ((gun, blade) for gun in guns for blade in blades if gun[0] + blade[0] <= budget)
    best = max(affordable, key=lambda pair: pair[0][1] + pair[1][1], default=())
    return [slug for _, _, slugs in best for slug in slugs]


Basket = tuple[int, float, tuple[str, ...]]


def _baskets(on_sale: Sequence[Weapon], held: Sequence[float], budget: int) -> list[Basket]:
    """The cost, gain and slugs of each way to replace what is held, worst first, that no cheaper way matches."""
    offers = [(weapon, worth(weapon)) for weapon in on_sale]
    baskets: list[Basket] = [(0, 0.0, ())]
    for replaced in reversed(held):
        grown = baskets + [
            (cost + weapon.price, gain + value - replaced, (*slugs, weapon.slug))
            for cost, gain, slugs in baskets
            for weapon, value in offers
            if value > replaced and cost + weapon.price <= budget
        ]
        baskets = []
        for basket in sorted(grown, key=lambda basket: (basket[0], -basket[1])):
            if not baskets or basket[1] > baskets[-1][1] + 1e-9:
                baskets.append(basket)
    return baskets
