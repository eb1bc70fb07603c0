"""The Arena's weapons and rosters as printed. The values are literal, so that this never changes with the code."""

from typing import Any

from django.db import migrations
from django.utils import timezone

SPLASH = {"special": "splash", "splash_radius": 2, "splash_roll": 4, "splash_reduction": 2}
# Slug, name, price, strength, range, special.
GUNS: list[tuple[str, str, int, int, int, dict[str, Any]]] = [
    ("pistol", "Pistol", 40, 3, 5, {}),
    ("plasma-pistol", "Plasma Pistol", 80, 5, 4, {}),
    ("rifle", "Rifle", 90, 4, 6, {}),
    ("plasma-gun", "Plasma Gun", 120, 5, 5, {}),
    ("automatic", "Automatic", 150, 4, 8, {}),
    ("sniper", "Sniper", 190, 6, 12, {"special": "accuracy", "accuracy_bonus": 1}),
    ("bazooka", "Bazooka", 200, 6, 8, SPLASH),
    ("ray-gun", "Ray-gun", 250, 6, 12, {"special": "sure_hit"}),
]
# Slug, name, price, strength, defence.
HAND_WEAPONS = [
    ("cudgel", "Cudgel", 10, 2, 0),
    ("sword", "Sword", 30, 3, 3),
    ("chainsaw", "Chainsaw", 60, 5, 2),
]
# Name, HP, Speed, Accuracy, Combat.
ROSTERS = {
    "marines": [
        ("Little Joe", 25, 4, 4, 2),
        ("Dread Ice", 25, 4, 5, 2),
        ("Sticky Waho", 20, 5, 3, 2),
        ("Sarge O’Han", 30, 3, 5, 4),
        ("Ol’ Mute Dre", 35, 2, 4, 5),
        ("Constant H", 30, 3, 5, 4),
    ],
    "zombies": [
        ("John Zombie", 25, 4, 3, 4),
        ("Rex Zombie", 20, 4, 4, 4),
        ("Kai Zombie", 30, 3, 4, 5),
        ("Wanda Brain", 15, 5, 4, 3),
        ("Hungry Tim", 35, 2, 3, 6),
        ("GI Undead", 30, 3, 5, 4),
    ],
}


def seed(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias

    def add(model: str, **values: Any) -> Any:
        row = apps.get_model("games", model).objects.using(database).create(**values)
        apps.get_model("games", f"Historical{model}").objects.using(database).create(
            id=row.pk, history_date=timezone.now(), history_type="+", history_change_reason="As printed", **values
        )
        return row

    for slug, name, price, strength, reach, special in GUNS:
        add(
            "Weapon",
            game="arena",
            slug=slug,
            name=name,
            kind="gun",
            price=price,
            strength=strength,
            range=reach,
            **special,
        )
    for slug, name, price, strength, defence in HAND_WEAPONS:
        add("Weapon", game="arena", slug=slug, name=name, kind="hand", price=price, strength=strength, defence=defence)
    for slug, counters in ROSTERS.items():
        roster = add("Roster", game="arena", slug=slug, name=slug.title())
        for number, (name, hp, speed, accuracy, combat) in enumerate(counters, start=1):
            add(
                "Counter", roster=roster, number=number, name=name, hp=hp, speed=speed, accuracy=accuracy, combat=combat
            )


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(seed)]
