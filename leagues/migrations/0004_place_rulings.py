from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def place_rulings(apps: Apps, schema_editor: object) -> None:
    """Say which season made each fine and grant. One that cannot be placed is shown only to its team's player."""
    entries = apps.get_model("leagues", "Entry").objects
    ledger = apps.get_model("teams", "LedgerEntry").objects
    rulings = ledger.filter(kind__in=["fine", "award", "correction"], result=None, circuit=None)
    for pk, team in list(rulings.values_list("pk", "team")):
        still_there = Q(left_mark=None) | Q(left_mark__gte=pk)
        places = entries.filter(still_there, team=team, joined_mark__lt=pk)
        if not places.exists():
            # A replaced team's entry has only the newcomer's marks, and the newcomer came after the ruling.
            places = entries.filter(former_teams=team, joined_mark__gte=pk)
        circuits = set(places.values_list("season__circuit", flat=True))
        if len(circuits) == 1:
            ledger.filter(pk=pk).update(circuit=circuits.pop())


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_keep_old_tables"), ("teams", "0003_private_rulings")]
    operations = [migrations.RunPython(place_rulings, migrations.RunPython.noop)]
