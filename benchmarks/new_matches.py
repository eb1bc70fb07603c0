"""Starts matches faster than the API could. It runs inside `paperworlds shell`."""

import json
import secrets
from typing import Any

from django.conf import settings
from django.db import transaction
from django.test import Client
from rest_framework.authtoken.models import Token

from accounts.models import User
from matches.clocks import TimeControl
from matches.services import seating
from teams.models import Team
from teams.queries.shop import kits_on_sale
from teams.services.create import create_team
from teams.services.shop import buy_kit

CLOCK = TimeControl("live", minutes=30, increment=5)


def report(count: int, options: dict[str, Any]) -> None:
    print(json.dumps([_start(options) for _ in range(count)]))


@transaction.atomic
def _start(options: dict[str, Any]) -> dict[str, Any]:
    """A staked match between two new players. Returns the fields of a `Seating`."""
    blue, red = players = [User.objects.create_user(f"player{secrets.token_hex(6)}") for _ in range(2)]
    match = seating.open_match(blue, _kitted_team(blue, "marines"), options=options, clock=CLOCK)
    seating.join(red, match, _kitted_team(red, "zombies"))
    for player in players:
        seating.ready(player, match)
    return {
        "match": match.code,
        "tokens": [Token.objects.create(user=player).key for player in players],
        "sessions": [_session(player) for player in players],
    }


def _kitted_team(player: User, roster: str) -> Team:
    team = create_team(player, roster.title(), "arena", roster)
    kit, _ = kits_on_sale(team, team.gear_tables())[0]
    buy_kit(player, team, kit.slug)
    team.refresh_from_db()
    return team


def _session(player: User) -> str:
    browser = Client()
    browser.force_login(player)
    return browser.cookies[settings.SESSION_COOKIE_NAME].value
