"""Seasons already begun keep the first formula, and players whom an organiser took out are known as such."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def keep_first_formula(apps: Any, schema_editor: Any) -> None:
    seasons = apps.get_model("leagues", "Season").objects
    begun = Q(stage="finished") | Q(rounds__isnull=False) | Q(circuit__results__isnull=False)
    seasons.filter(pk__in=seasons.filter(begun).values("pk")).update(formula=1)


def note_removed_players(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("leagues", "Entry").objects
    for entry in entries.filter(status__in=["withdrawn", "annulled"], team__owner__isnull=False):
        player, league = entry.team.owner_id, entry.season.league
        lines = entry.season.log.filter(text__startswith=f"Withdrew {entry.final_name}. ", automatic=False)
        came_back = entries.filter(season__league=league, team__owner=player, pk__gt=entry.pk).exists()
        if lines.exists() and not lines.filter(by=player).exists() and not came_back:
            league.removed_players.add(player)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_acts_and_formulas")]

    operations = [
        migrations.RunPython(keep_first_formula, migrations.RunPython.noop),
        migrations.RunPython(note_removed_players, migrations.RunPython.noop),
    ]
