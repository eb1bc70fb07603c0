"""A game's editable numbers as one JSON snapshot, which leagues pin and matches are composed from."""

from importlib import import_module

from games.models import Counter, Roster, Weapon
from games.rules import gear
from games.rules.basics import Json
from games.rules.registry import rulebook


def current_tables(game: str) -> Json:
    tables = _gear_tables(game) if rulebook(game).armoury else {}
    return tables | import_module(f"games.{game}.tables").current()


def _gear_tables(game: str) -> Json:
    counters: dict[int, list[Json]] = {}
    for row in Counter.objects.filter(roster__game=game).values("roster", *gear.Counter.__struct_fields__):
        counters.setdefault(row.pop("roster"), []).append(row)
    return {
        "weapons": list(Weapon.objects.filter(game=game).values(*gear.Weapon.__struct_fields__)),
        "rosters": [
            {"slug": roster.slug, "name": roster.name, "counters": counters.get(roster.pk, [])}
            for roster in Roster.objects.filter(game=game)
        ],
    }
