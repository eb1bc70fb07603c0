"""Two servers on one PostgreSQL and one Redis, which these tests start and break for themselves."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.e2e.server.test_changes import watch
from tests.support.crowd import Crowd
from tests.support.services import MissingProgram, Postgres, Redis
from tests.support.site import Site, wait_until

pytestmark = pytest.mark.no_database


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        try:
            database, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        except MissingProgram as missing:
            pytest.skip(str(missing))
        data, urls = tmp_path_factory.mktemp("cluster"), {"DATABASE_URL": database.url, "REDIS_URL": redis.url}
        one, two = (stack.enter_context(Site(data, *more, **urls)) for more in ((), ("--workers", "2")))
        yield SimpleNamespace(database=database, redis=redis, one=one, blue=one.player(), red=two.player())
        assert one.run("check_books").returncode == 0


def assert_they_hear_each_other(cluster):
    """Chat and presence travel only through Redis, so no reading of the database can stand in for it."""
    blue, red = cluster.blue, cluster.red
    match = blue.start_match(red)
    with blue.socket(match) as ours, red.socket(match) as theirs:
        ours.receive("presence", sides=["blue", "red"])
        theirs.receive("presence", sides=["blue", "red"])
        ours.send("chat", text="Hello from the other worker")
        assert theirs.receive("chat")["message"]["text"] == "Hello from the other worker"
        ours.send("action", seq=0, action={"type": "end"})
        assert theirs.receive("state", seq=1)["legal_actions"]
        red.post(f"matches/{match}/resign/")
        assert ours.receive("state", status="finished")["result"]["money"]["blue"]["balance"] == 700


def test_players_on_different_workers_share_a_match(cluster):
    assert_they_hear_each_other(cluster)


def test_a_change_on_one_worker_is_pushed_to_a_page_on_another_long_before_its_sweep(cluster):
    organiser, player = cluster.one.player(), cluster.red.site.player()
    league = f"leagues/{organiser.post('leagues/', {'name': 'Club', 'game': 'arena', 'format': 'round_robin'})['id']}/"
    organiser.post(f"{league}kept-teams/", {"name": "Moles"})
    player.post(f"{league}entries/", {"name": "Ravens"})
    with watch(player, path="me") as own:
        topic = f"todo:{own.receive('signed_in')['user']}"
    with watch(player, topic, path="me") as socket:
        assert socket.receive("changed")["version"].startswith("0.")
        organiser.post(f"{league}start/")
        assert socket.receive("changed", patience=15)["version"].startswith("1.")


def test_time_is_called_once(cluster):
    match = cluster.blue.start_match(cluster.red, clock={"kind": "live", "minutes": 5})
    cluster.one.shell(f"Match.objects.filter(code={match!r}).update(deadline_ms=1)")
    result = wait_until(lambda: cluster.red.get(f"matches/{match}/")["result"], "Blue is out of time")
    assert (result["reason"], result["money"]["red"]["balance"]) == ("timeout", 700)
    assert cluster.red.get(f"matches/{match}/log/")["count"] == 2


def test_computers_that_every_worker_finds_waiting_play_each_turn_once(cluster):
    match = cluster.one.shell(
        "from matches.services.quick_play import *;"
        "teams = [computer_team('arena', 'easy') for _ in range(2)];"
        "print(arrange_match(*teams, staked=True, options={'round_limit': 3}).code)"
    )
    result = wait_until(lambda: cluster.red.get(f"matches/{match}/")["result"], "the computers have finished", 180)
    replayed = cluster.red.post("records/frames/", cluster.red.get(f"matches/{match}/record/"))
    assert replayed["outcome"]["winner"] == result["winner"]


def test_play_goes_on_while_redis_is_down_and_pushes_return_with_it(cluster):
    with Crowd(cluster.blue, cluster.red, matches=2) as crowd:
        crowd.wait_for_moves()
        cluster.redis.crash()
        crowd.wait_for_moves(6)
        cluster.redis.start()
        crowd.wait_for_moves()
    assert crowd.lost_moves(cluster.blue) == []
    assert_they_hear_each_other(cluster)


def test_signing_in_and_cached_pages_work_while_redis_is_down(cluster, tmp_path):
    settings = {"DATABASE_URL": "", "REDIS_URL": cluster.redis.url, "PAPERWORLDS_RATE_LIMITS": "on"}
    with Site(tmp_path, **settings) as site:
        player = site.player()
        league = player.post("leagues/", {"name": "Cup", "game": "arena"})["id"]
        player.post(f"leagues/{league}/kept-teams/", {"name": "Ants"})
        cluster.redis.crash()
        try:
            assert player.session()
            assert player.get(f"leagues/{league}/ratings/")["count"] == 1
        finally:
            cluster.redis.start()


def test_a_postgresql_crash_loses_no_acknowledged_move(cluster):
    with Crowd(cluster.blue, cluster.red, matches=2) as crowd:
        crowd.wait_for_moves()
        cluster.database.crash()
        refusal = cluster.blue.request("GET", f"matches/{crowd.matches[0]}/")
        cluster.database.start()
        crowd.wait_for_moves()
    assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")
    assert crowd.lost_moves(cluster.blue) == []
