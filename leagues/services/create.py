"""Making a league, and the settings that last from season to season."""

import unicodedata
from typing import Any

from django.db import transaction

from accounts.models import User
from core.caps import check_cap
from core.names import clean_name
from core.rate_limits import limit
from core.refusals import Forbidden, Refusal
from core.time_zones import time_zones
from games.queries.options import resolve_options
from games.rules.registry import rulebook
from leagues.models import League, Season
from leagues.services.locking import organising
from leagues.services.log import note
from leagues.services.new_tables import follow_new_tables, gear_terms
from leagues.services.organisers import label_circuits
from leagues.services.settings import apply_settings
from teams.models import Circuit

LEAGUE_SETTINGS = ("name", "description", "public", "approve_entries", "fresh_teams_only", "time_zone")
LONGEST_NAME, LONGEST_DESCRIPTION = 80, 2000
SWITCHED = {
    "public": ("by invitation only", "public"),
    "approve_entries": ("entries need no approval", "entries need approval"),
    "fresh_teams_only": ("existing teams may enter", "fresh teams only"),
}


@transaction.atomic
def create_league(user: User, name: str, game: str, **settings: Any) -> League:
    """`settings` are any of `LEAGUE_SETTINGS` and a season's. An open league is under way at once."""
    if user.is_guest:
        raise Forbidden("guest", "Sign up before you run a league, so that you can come back to it.")
    limit("create", user.pk)
    check_cap("leagues", user.organised_leagues.all())
    armoury = rulebook(game).armoury
    league = League(game=game)
    _apply(league, {"name": name} | settings)
    league.organisers.add(user)
    circuit = Circuit.objects.create(
        starting_money=armoury.starting_money if armoury else 0, losers_grant=armoury.losers_grant if armoury else 0
    )
    season = Season.objects.create(
        league=league, number=1, circuit=circuit, options=resolve_options(game, {}), clock={"kind": "none"}
    )
    apply_settings(season, settings)
    label_circuits(league)
    note(season, user, f"Founded {league.name}.")
    return league


def configure(user: User, league: League, **settings: Any) -> None:
    """Change any of `LEAGUE_SETTINGS`, and any settings of the latest season."""
    season = league.season
    with organising(user, season):
        terms = gear_terms(season)
        if changes := _apply(league, settings) + apply_settings(season, settings):
            label_circuits(league)
            note(season, user, f"Changed the settings: {'; '.join(changes)}.")
            follow_new_tables(user, season, terms)


def _apply(league: League, settings: dict[str, Any]) -> list[str]:
    changes = []
    for key in LEAGUE_SETTINGS:
        if key in settings and (value := _checked(key, settings[key])) != getattr(league, key):
            setattr(league, key, value)
            phrase = "a new description" if key == "description" else f"{key.replace('_', ' ')} {value}"
            changes.append(SWITCHED[key][value] if key in SWITCHED else phrase)
    league.save()
    return changes


def _checked(key: str, value: Any) -> Any:
    if key == "name":
        return clean_name(value, "A league's name", LONGEST_NAME)
    if key == "time_zone" and value not in time_zones():
        raise Refusal("bad_time_zone", "The time zone must be a name such as Europe/London or UTC.")
    if key == "description":
        value = "\n".join(value.strip().expandtabs(4).splitlines())
        unreadable = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value.replace("\n", ""))
        if unreadable or len(value) > LONGEST_DESCRIPTION:
            raise Refusal(
                "bad_description", f"A description is plain text of {LONGEST_DESCRIPTION:,} characters at most."
            )
    return value
