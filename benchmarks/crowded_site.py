"""Grows a site's data, and counts the queries behind its busiest pages. It runs inside `paperworlds shell`."""

import json
import time
from random import Random

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from leagues.models import Entry, Season
from leagues.services.create import create_league
from matches.models import Match, Seat
from matches.services.seating import open_match
from teams.models import Result, Team
from teams.services.create import create_team, create_teams
from teams.services.results import record_results

SIZES = (200, 2000)
MATCHES_A_TEAM = 10
IN_THE_LEAGUE = 0.1


def report() -> None:
    user = User.objects.create_user("regular")
    client = Client()
    client.force_login(user)
    league = create_league(user, "Long League", "arena")
    sample = open_match(user, create_team(user, "Sample", "arena"))
    figures: dict[str, dict[str, list[float]]] = {}
    for size in SIZES:
        team = _grow(user, league.season, sample, size - Team.objects.count())
        pages = {"lobby": reverse("lobby:index"), "team": team.get_absolute_url(), "league": league.get_absolute_url()}
        for name, url in pages.items():
            client.get(url)
            began = time.perf_counter()
            with CaptureQueriesContext(connection) as queries:
                if (status := client.get(url).status_code) != 200:
                    raise RuntimeError(f"{url} answered {status}.")
            page = figures.setdefault(name, {"queries": [], "ms": []})
            page["queries"].append(len(queries))
            page["ms"].append(round((time.perf_counter() - began) * 1000))
    print(json.dumps(figures))


@transaction.atomic
def _grow(user: User, season: Season, sample: Match, count: int) -> Team:
    """Adds teams, and finished matches between the league's. Returns one that has played its share."""
    random, first = Random(count), Team.objects.count()
    teams = [Team(name=f"Team {first + n}", game="arena", roster="marines", owner=user) for n in range(count)]
    entrants = teams[: round(count * IN_THE_LEAGUE)]
    for team in entrants:
        team.circuit = season.circuit
    create_teams(season.circuit, teams)
    Entry.objects.bulk_create(Entry(season=season, team=team, seed=team.pk) for team in entrants)
    pairs = [random.sample(entrants, 2) for _ in range(count * MATCHES_A_TEAM)]
    results = [Result(blue=blue, red=red, winner=random.choice(["blue", "red"]), kind="online") for blue, red in pairs]
    record_results(season.circuit, results)
    terms = {name: getattr(sample, name) for name in ("game", "staked", "options", "summary", "clock", "expires_at")}
    matches = Match.objects.bulk_create(
        Match(status="finished", result=result, winner=result.winner, finished_at=timezone.now(), **terms)
        for result in results
    )
    Seat.objects.bulk_create(
        Seat(match=match, side=side, team=team, user=user)
        for match, pair in zip(matches, pairs, strict=True)
        for side, team in zip(("blue", "red"), pair, strict=True)
    )
    return entrants[0]
