"""What real matches say."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from teams.models import Team
from teams.services.shop import buy, give_back
from tests.support.matches import act, resign, start_match
from workbench.queries.evidence import evidence_for


@pytest.fixture
def play(marines, zombies):
    def finish(loser, moves=2, **terms):
        match = start_match(marines, zombies, staked=False, **terms)
        for side in ("blue", "red")[:moves]:
            act(match, {"side": side, "type": "end"})
        resign(match, loser.owner)

    return finish


def test_weapons_and_boards_are_counted_from_finished_matches(api, admin_user, play, marines, zombies):
    for team, slug in ((marines, "rifle"), (marines, "sword"), (zombies, "sword")):
        buy(team.owner, team, slug)
    give_back(marines.owner, marines, buy(marines.owner, marines, "sniper").pk)
    for loser in (zombies, zombies, marines):
        play(loser)
    play(marines, options={"map": "pit"})
    play(zombies, moves=0)

    evidence = api(admin_user).get("/api/v1/workbench/games/arena/evidence/").json()
    weapons = {row["slug"]: (row["bought"], row["fielded"], row["games"]) for row in evidence["weapons"]}
    assert (weapons["rifle"], weapons["sword"], weapons["sniper"]) == ((1, 4, 4), (2, 8, 0), (0, 0, 0))
    shares = {row["slug"]: row["share"]["value"] for row in evidence["weapons"] + evidence["boards"] if row["share"]}
    assert shares == {"rifle": 1 / 2, "colosseum": 2 / 3, "pit": 0}
    assert "Clear of even" not in api(admin_user).get("/workbench/arena/figures/").text


def test_the_computers_games_count_only_when_asked_for(play, zombies):
    play(zombies)
    Team.objects.filter(pk=zombies.pk).update(computer="easy")
    assert (evidence_for("arena").matches, evidence_for("arena", computers=True).matches) == (0, 1)


def test_more_matches_take_no_more_queries(play, zombies):
    counts = []
    for _ in range(2):
        play(zombies)
        with CaptureQueriesContext(connection) as queries:
            evidence_for("arena")
        counts.append(len(queries))
    assert counts[0] == counts[1]
