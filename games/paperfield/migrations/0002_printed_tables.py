"""Paperfield's tables as they ship. The values are literal, so that this never changes with the code."""

from typing import Any

from django.db import migrations
from django.utils import timezone

ROWS: dict[str, list[dict[str, Any]]] = {
    "Unit": [
        {"slug": "tank", "name": "Tank", "reach": 6, "strength": 5},
        {"slug": "assault-gun", "name": "Assault gun", "reach": 7, "strength": 4},
        {"slug": "artillery", "name": "Artillery", "reach": 8, "strength": 3},
        {"slug": "rocket-truck", "name": "Rocket truck", "reach": 9, "strength": 2},
    ],
    "Structure": [
        {"slug": "tent", "name": "Tent", "strength": 2},
        {"slug": "bridge", "name": "Bridge", "strength": 4},
        {"slug": "base", "name": "Base", "strength": 6},
    ],
    "Die": [
        {"slug": "construction", "faces": ["blank", "blank", "build", "build", "build", "build"]},
        {"slug": "movement", "faces": ["tool", 2, 3, 4, 5, 6]},
        {"slug": "firing", "faces": [0, 1, 1, 1, 2, 2]},
        {"slug": "damage", "faces": ["gear", 2, 3, 4, 5, 6]},
    ],
}


def seed(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for model, rows in ROWS.items():
        for values in rows:
            row = apps.get_model("paperfield", model).objects.using(database).create(**values)
            apps.get_model("paperfield", f"Historical{model}").objects.using(database).create(
                id=row.pk, history_date=timezone.now(), history_type="+", history_change_reason="As printed", **values
            )


class Migration(migrations.Migration):
    dependencies = [("paperfield", "0001_initial")]
    operations = [migrations.RunPython(seed)]
