"""The rules' exact odds, averaged over every pairing of counters."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from statistics import mean

from games.balance import FigureRow, Figures, Measure
from games.rules.arena import odds
from games.rules.basics import Json
from games.rules.effects.base import KINDS, Body
from games.rules.gear import Counter, GearTables, Weapon

PRICE = Measure("Price", "money")
PER_DOLLAR = Measure("Damage per $100")
PLAIN_GUN = Weapon(slug="", name="", kind="gun", price=0, strength=1)


def figures(tables: Json) -> list[Figures]:
    gear = GearTables.of(tables)
    counters = [counter for roster in gear.rosters_on_offer for counter in roster.counters]
    guns, hands, worn = ([w for w in gear.weapons if w.kind == kind and not w.retired] for kind in KINDS)
    return [
        Figures(
            "Guns",
            "Averaged over every shooter and every target, with no armour. Damage counts extra shots and all of any "
            "burning. Range, slowing and knock-back do not enter into it: the lab's games weigh those.",
            (
                PRICE,
                Measure("Range", "whole"),
                Measure("Hits", "chance"),
                Measure("Damage a shot"),
                PER_DOLLAR,
                Measure("Splash to each bystander"),
            ),
            {gun.slug: _gun(gun, counters) for gun in guns},
        ),
        Figures(
            "Hand weapons",
            "Averaged over every pair of counters, the enemy holding each hand weapon on sale in turn, or none.",
            (PRICE, Measure("Damage a fight"), PER_DOLLAR, Measure("Damage taken a fight")),
            {weapon.slug: _hand_weapon(weapon, hands, counters) for weapon in hands},
        ),
        Figures(
            "Gear",
            "Averaged over every wearer, every shooter and every gun on sale.",
            (PRICE, Measure("Damage taken a shot"), Measure("Share of damage spared", "chance")),
            {item.slug: _gear(item, guns, counters) for item in worn},
        ),
        Figures(
            "Counters",
            "Averaged over every opponent. Shots are from a gun with no effect, and fights are bare-handed.",
            (
                Measure("HP", "whole"),
                Measure("Hits", "chance"),
                Measure("Is hit", "chance"),
                Measure("Damage a fight"),
                Measure("Damage taken a fight"),
            ),
            {
                f"{roster.slug}-{number}": _counter(counter, counters)
                for roster in gear.rosters_on_offer
                for number, counter in enumerate(roster.counters, start=1)
            },
        ),
    ]


def _gun(gun: Weapon, counters: Sequence[Counter]) -> FigureRow:
    shots = [odds.shot_odds(gun, shooter.accuracy - target.speed) for shooter, target in product(counters, counters)]
    hits, damage = mean(shot.any_hit for shot in shots), mean(map(odds.whole_damage, shots))
    splash = hits * odds.splash_chance(gun) * gun.attack.blast_damage if gun.attack.blast else None
    return FigureRow(gun.name, (gun.price, gun.range, hits, damage, _per_100(damage, gun), splash))


def _hand_weapon(weapon: Weapon, on_sale: Sequence[Weapon], counters: Sequence[Counter]) -> FigureRow:
    fights = list(product(counters, counters, [[], *([other] for other in on_sale)]))
    dealt = mean(odds.combat_damage(holder, [weapon], enemy, held) for holder, enemy, held in fights)
    taken = mean(odds.combat_damage(enemy, held, holder, [weapon]) for holder, enemy, held in fights)
    return FigureRow(weapon.name, (weapon.price, dealt, _per_100(dealt, weapon), taken))


def _gear(item: Weapon, guns: Sequence[Weapon], counters: Sequence[Counter]) -> FigureRow:
    def damage_taken(bodies: Sequence[Body]) -> Fraction:
        shots = product(guns or [PLAIN_GUN], counters, bodies)
        return mean(odds.whole_damage(odds.shot_odds(gun, by.accuracy - on.speed, on.armour)) for gun, by, on in shots)

    bare = wearing = [Body(each.hp, each.speed, each.accuracy, each.combat) for each in counters]
    for effect in item.all_effects:
        wearing = [effect.equip(body) for body in wearing]
    with_it, without = damage_taken(wearing), damage_taken(bare)
    return FigureRow(item.name, (item.price, with_it, 1 - with_it / without if with_it != without else None))


def _counter(counter: Counter, enemies: Sequence[Counter]) -> FigureRow:
    return FigureRow(
        counter.name,
        (
            counter.hp,
            mean(odds.beats(counter.accuracy - enemy.speed) for enemy in enemies),
            mean(odds.beats(enemy.accuracy - counter.speed) for enemy in enemies),
            mean(odds.combat_damage(counter, [], enemy, []) for enemy in enemies),
            mean(odds.combat_damage(enemy, [], counter, []) for enemy in enemies),
        ),
    )


def _per_100(damage: Fraction, weapon: Weapon) -> Fraction:
    return damage * 100 / weapon.price
