"""Weapons and gear that are not in the printed table: made to order, or at random from every effect there is."""

import msgspec

from games.rules.arena import RULEBOOK
from games.rules.effects.base import KINDS
from games.rules.effects.catalogue import EFFECTS
from games.rules.effects.notation import write_effects
from games.rules.gear import SPECIALS, Weapon

NUMBERS = {"gun": {"strength": 3, "range": 6}, "hand": {"strength": 3, "defence": 1}, "gear": {"strength": 0}}


def design(slug, kind, effects, **numbers):
    return {"slug": slug, "name": slug.title(), "kind": kind, "price": 50, "effects": effects} | NUMBERS[kind] | numbers


def with_printed(*designs):
    return [*RULEBOOK.printed_tables()["weapons"], *designs]


def some_number(random, least, most, usual):
    """Mostly one that an admin would choose, and now and then a limit."""
    return random.choice([least, most]) if random.random() < 0.1 else random.randint(least, min(usual + 2, most))


def random_weapon(random, number, kind):
    while True:
        fitting = [effect for effect in EFFECTS.values() if kind in effect.fits]
        effects = [
            effect(*(some_number(random, each.least, each.most, each.usual) for each in effect.numbers()))
            for effect in random.sample(fitting, random.randint(1, min(len(fitting), 4)))
        ]
        special = {}
        if effects[0].key in SPECIALS:
            first = effects.pop(0)
            special = {"special": first.key} | dict(zip(SPECIALS[first.key], first.values, strict=True))
        weapon = Weapon(
            slug=f"item-{number}",
            name=f"Item {number}",
            kind=kind,
            price=random.randint(10, 90),
            strength=random.randint(1, 8) * (kind != "gear"),
            range=random.randint(2, 12) * (kind == "gun"),
            defence=random.randint(0, 4) * (kind == "hand"),
            effects=write_effects(effects),
            **special,
        )
        if not any(weapon.effect_faults()):
            return weapon


def random_tables(random):
    weapons = [random_weapon(random, number, kind) for number, kind in enumerate([*KINDS] * 4)]
    tables = RULEBOOK.printed_tables() | {"weapons": msgspec.to_builtins(weapons)}
    for roster in tables["rosters"]:
        for counter in roster["counters"]:
            counter |= {"hp": random.randint(4, 30), "speed": random.randint(2, 6)}
            counter |= {"accuracy": random.randint(1, 6), "combat": random.randint(1, 6)}
    return tables
