import re
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command

from accounts.models import User
from games.rules.record import Replay
from leagues.jobs import follow_matches, play_computer_fixtures
from leagues.models import League
from leagues.queries.standings import Standings
from matches.computer.turns import play_here
from matches.models import Match
from matches.queries.records import record_of
from paperworlds.services import demo
from teams.models import Team

pytestmark = pytest.mark.django_db


def run_demo(*arguments):
    said = StringIO()
    call_command("demo", *arguments, stdout=said)
    return said.getvalue()


def test_the_demo_is_a_played_league_that_waits_for_its_organiser(monkeypatch):
    monkeypatch.setattr(demo, "ROUNDS_PLAYED", 1)
    User.objects.create_superuser("admin")

    username, password = re.search(r"Sign in as (\w+) with the password (\w+)", run_demo()).groups()

    organiser = authenticate(username=username, password=password)
    assert not organiser.is_staff
    assert {league.game for league in organiser.organised_leagues.all()} == {"arena", "paperfield"}
    for league in League.objects.all():
        assert [row.line.played for row in Standings(league.season).rows] == [1] * 6
    for match in Match.objects.all():
        assert Replay(record_of(match)).final_state().outcome.winner == match.winner
    call_command("check_books", stdout=StringIO())

    season = League.objects.get(game="paperfield").season
    for _ in range(2):
        play_computer_fixtures()
        for match in Match.objects.filter(game="paperfield", status=Match.Status.LIVE):
            play_here(match)
        follow_matches()
    assert sorted(row.line.played for row in Standings(season).rows) == [1, 1, 2, 2, 2, 2]


def test_the_demo_refuses_a_site_that_has_players(owner):
    with pytest.raises(CommandError, match="only an empty one"):
        run_demo()
    assert list(User.objects.all()) == [owner]


def test_an_interrupted_demo_leaves_the_site_empty(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(demo, "play_fixture", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_demo("--game", "paperfield")
    assert not any(model.objects.exists() for model in (User, Team, League))
