"""Judges weapons by their numbers and their effects, so that shopping and equipping follow any table."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product

from games.rules.arena.odds import Odds, beats, blow_odds, shot_odds, splash_chance
from games.rules.arena.printed import BARE_HANDS
from games.rules.basics import Level
from games.rules.effects.base import Effect
from games.rules.gear import GearTables, Loadout, Roster, Weapon

# The share of hits that are expected to meet a point of armour.
ARMOURED = 0.2
# Baskets are combined in pairs, so each list of them is thinned to this many.
MOST_BASKETS = 150


def hit_worth(odds: Odds) -> float:
    """In HP, what an attack does to its target given that it hits: all its hits, and then its effects."""
    hits = float(odds.gate * odds.each * odds.tries / odds.any_hit) if odds.tries > 1 and odds.hit else 1
    return odds.damage * hits + sum(effect.worth for effect in odds.weapon.all_effects)


def worth(weapon: Weapon) -> float:
    """Roughly the damage that a weapon adds in a round, against a counter as good as its holder."""
    if weapon.kind == "gear":
        return sum(effect.worth for effect in weapon.all_effects)
    if weapon.kind == "hand":
        # Any lead in Combat that always wins the fight will do, so that only the blow is judged.
        odds = blow_odds((weapon,), 6, 2)
        dealt = odds.any_hit * Fraction(_harm(odds)) - BARE_HANDS.strength * beats(BARE_HANDS.strength - 2)
        spared = 3 * (beats(3) - beats(3 - weapon.defence))
        return 0.2 * (dealt + spared)
    odds, reach, blind = shot_odds(weapon, 0), min(weapon.range, 12), max(weapon.attack.nearest - 1, 0)
    return float(odds.any_hit * _harm(odds) * reach / (reach + 1.5)) / (1 + 0.15 * blind)


def _harm(odds: Odds) -> float:
    attack = odds.weapon.attack
    harm = hit_worth(odds) + ARMOURED * min(attack.pierce, 2)
    if attack.blast:
        harm += 0.4 * min(attack.blast.radius, 3) * splash_chance(odds.weapon) * attack.blast_damage
    return harm


def shared_effect(first: Weapon, second: Weapon) -> Effect | None:
    keys = {effect.key for effect in second.all_effects}
    return next((effect for effect in first.all_effects if effect.key in keys), None)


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
    # The quickest do the running and draw the fire, so they have first pick of the gear.
    runners = sorted(range(len(counters)), key=lambda n: -counters[n].speed)
    for item in sorted((weapon for weapon in owned if weapon.kind == "gear"), key=worth, reverse=True):
        able = [n for n in runners if room[n] and not any(_outdoes(held, item) for held in carried[n])]
        if able:
            carried[able[0]].append(item)
            room[able[0]] -= 1
    for spare in left_over:
        for holder, gear in enumerate(carried):
            if room[holder] and not any(_outdoes(weapon, spare) for weapon in gear):
                gear.append(spare)
                room[holder] -= 1
                break
    return [[weapon.slug for weapon in gear] for gear in carried]


def _outdoes(weapon: Weapon, spare: Weapon) -> bool:
    if weapon.kind != spare.kind:
        return False
    if spare.kind == "gear":
        return shared_effect(weapon, spare) is not None
    numbers = ("strength", "range", "defence")
    if not all(getattr(weapon, name) >= getattr(spare, name) for name in numbers):
        return False
    return weapon.attack.nearest <= spare.attack.nearest and (not spare.effects or worth(weapon) >= worth(spare))


def shopping_list(tables: GearTables, owned: Sequence[Weapon], money: int, level: Level, spares: int) -> list[str]:
    """The purchases that add most to the team. An easy player leaves some of its money unspent."""
    hands = max((len(roster.counters) for roster in tables.rosters), default=0)
    budget = money * 2 // 3 if level == "easy" else money
    on_sale = [weapon for weapon in tables.weapons if not weapon.retired]

    def baskets(belongs: Callable[[Weapon], bool]) -> list[Basket]:
        held = sorted([0.0] * hands + [worth(weapon) for weapon in owned if belongs(weapon)], reverse=True)[:hands]
        return _baskets([weapon for weapon in on_sale if belongs(weapon)], held, budget)

    guns, blades = baskets(lambda weapon: weapon.kind == "gun"), baskets(lambda weapon: weapon.kind == "hand")
    for family in _families(owned, on_sale)[:spares]:
        blades = _combined(blades, baskets(family.__contains__), budget)
    affordable = ((gun, blade) for gun in guns for blade in blades if gun[0] + blade[0] <= budget)
    best = max(affordable, key=lambda pair: pair[0][1] + pair[1][1], default=())
    return [slug for _, _, slugs in best for slug in slugs]


Basket = tuple[int, float, tuple[str, ...]]


def _families(owned: Sequence[Weapon], on_sale: Sequence[Weapon]) -> list[list[Weapon]]:
    """Gear in groups, of each of which a counter can use one piece. Those owned come first, and then the best value."""
    families: list[list[Weapon]] = []
    for item in dict.fromkeys(weapon for weapon in (*owned, *on_sale) if weapon.kind == "gear"):
        kin = [family for family in families if any(shared_effect(item, member) for member in family)]
        families = [family for family in families if family not in kin]
        families.append([item, *(member for family in kin for member in family)])
    return sorted(
        families, key=lambda family: min((item not in owned, -worth(item) / (item.price + 1)) for item in family)
    )


def _combined(first: list[Basket], second: list[Basket], budget: int) -> list[Basket]:
    pairs = product(*(baskets[:: 1 + len(baskets) // MOST_BASKETS] + baskets[-1:] for baskets in (first, second)))
    return _best_for_cost([(a[0] + b[0], a[1] + b[1], a[2] + b[2]) for a, b in pairs if a[0] + b[0] <= budget])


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
        baskets = _best_for_cost(grown)
    return baskets


def _best_for_cost(baskets: list[Basket]) -> list[Basket]:
    kept: list[Basket] = []
    for basket in sorted(baskets, key=lambda basket: (basket[0], -basket[1])):
        if not kept or basket[1] > kept[-1][1] + 1e-9:
            kept.append(basket)
    return kept
