"""Our own expansion, which is not the author's work. docs/effects.md says how its prices were found."""

from games.rules.gear import Expansion, Weapon


def _gun(slug: str, name: str, price: int, strength: int, reach: int, effects: str) -> Weapon:
    return Weapon(slug=slug, name=name, kind="gun", price=price, strength=strength, range=reach, effects=effects)


def _hand(slug: str, name: str, price: int, strength: int, defence: int, effects: str) -> Weapon:
    return Weapon(slug=slug, name=name, kind="hand", price=price, strength=strength, defence=defence, effects=effects)


def _gear(slug: str, name: str, price: int, effects: str) -> Weapon:
    return Weapon(slug=slug, name=name, kind="gear", price=price, strength=0, effects=effects)


SURPLUS_STORE = Expansion(
    "surplus-store",
    "The Surplus Store",
    "Six guns, three hand weapons and three pieces of gear that burn, slow, shove, pierce, protect and heal.",
    (
        _gun("shotgun", "Shotgun", 55, 4, 4, "knock_back 2"),
        _gun("frost-gun", "Frost Gun", 60, 3, 5, "slow 2"),
        _gun("machine-pistol", "Machine Pistol", 60, 2, 5, "extra_shots 1"),
        _gun("flamethrower", "Flamethrower", 60, 2, 4, "accuracy 1, burn 2 2"),
        _gun("harpoon-gun", "Harpoon Gun", 100, 4, 6, "pierce 2, slow 1"),
        _gun("mortar", "Mortar", 110, 5, 10, "splash 1 4 2, min_range 4"),
        _hand("twin-daggers", "Twin Daggers", 40, 3, 0, "extra_shots 1"),
        _hand("flaming-sword", "Flaming Sword", 45, 3, 3, "burn 1 2"),
        _hand("sledgehammer", "Sledgehammer", 50, 4, 1, "pierce 1, knock_back 1"),
        _gear("flak-vest", "Flak Vest", 20, "armour 1"),
        _gear("medkit", "Medkit", 45, "heal 2"),
        _gear("spring-boots", "Spring Boots", 60, "speed 1"),
    ),
)
