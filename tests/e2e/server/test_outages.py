"""PostgreSQL and Redis fail quietly under two servers. The second reaches PostgreSQL through a relay."""

import time
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest

from tests.support.relay import Relay
from tests.support.services import MissingProgram, Postgres, Redis
from tests.support.site import Site, wait_until

pytestmark = pytest.mark.no_database

END = {"type": "end"}
CLOCK = {"kind": "live", "minutes": 5}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        try:
            database, redis = stack.enter_context(Postgres()), stack.enter_context(Redis(password="salt,pepper;oil"))
        except MissingProgram as missing:
            pytest.skip(str(missing))
        relay = stack.enter_context(Relay(database))
        shared = {
            "REDIS_URL": redis.url,
            "DJANGO_SETTINGS_MODULE": "tests.support.impatient_settings",
            "PAPERWORLDS_RATE_LIMITS": "on",
            "PAPERWORLDS_SECRET_KEY": "the same on both",
        }
        near, far = (
            stack.enter_context(Site(tmp_path_factory.mktemp("machine"), DATABASE_URL=way.url, **shared))
            for way in (database, relay)
        )
        players = {"far_player": far.player(), "near_player": near.player()}
        yield SimpleNamespace(database=database, redis=redis, relay=relay, near=near, far=far, **players)


@pytest.fixture
def game(cluster):
    """The socket of a player on the far server, whose clock has just started."""
    wait_until(lambda: cluster.near.is_healthy() and cluster.far.is_healthy(), "both servers are healthy")
    match = cluster.near_player.start_match(cluster.far_player, clock=CLOCK)
    with cluster.far_player.socket(match) as socket:
        socket.receive("state")
        # A refused move, so that the far server's writer has used a connection.
        socket.send("action", seq=9, action=END)
        socket.receive("error")
        cluster.near_player.post(f"matches/{match}/actions/", {"seq": 0, "action": END})
        socket.receive("state", seq=1)
        yield socket


def move(socket):
    """The answer to one attempt at a move."""
    socket.send("action", seq=1, action=END)
    while (answer := socket.receive("state", "error", patience=20)).get("seq") == 1:
        pass
    return answer


def seconds_used(answer):
    return 300 - answer["clock"]["red"] / 1000


def test_a_move_is_saved_after_every_idle_connection_is_silently_dropped(cluster, game):
    cluster.relay.drop_silently()
    assert move(game)["seq"] == 2


def test_a_connection_dropped_in_the_middle_of_a_move_frees_the_match_and_costs_no_time(cluster, game):
    cluster.relay.drop_at = b"INSERT INTO matches_logentry"
    assert "cannot reach its database" in move(game)["detail"]
    answer = move(game)
    assert (answer["seq"], seconds_used(answer) < 3) == (2, True)


def test_the_first_move_after_a_restart_of_postgresql_is_saved(cluster, game):
    cluster.database.crash()
    cluster.database.start()
    assert move(game)["seq"] == 2


def test_clocks_wait_for_the_last_server_back(cluster, game):
    cluster.relay.cut()
    time.sleep(6)
    assert cluster.near.is_healthy()
    cluster.relay.refusing = False
    answer = move(game)
    assert (answer["seq"], seconds_used(answer) < 3) == (2, True)


def test_the_wait_between_attempts_to_reconnect_does_not_grow(cluster):
    count_attempts = """
import time, psycopg
from django.db import connection
from paperworlds.postgresql.base import ImpatientConnection
from psycopg_pool.base import AttemptWithBackoff

def refuse(*args, **kwargs):
    attempts.append(1)
    raise psycopg.OperationalError

attempts, ImpatientConnection.connect, AttemptWithBackoff.INITIAL_DELAY = [], refuse, 0.01
connection.pool.reconnect_timeout /= 100
connection.pool.open()
time.sleep(1)
print(len(attempts))
"""
    # At a hundred times the speed. Two connections that doubled their waits would try 14 times.
    assert int(cluster.near.shell(count_attempts)) > 30


def test_the_cache_reaches_a_redis_with_a_comma_in_its_password(cluster):
    cluster.near.shell("from django.core.cache import cache; cache.set('greeting', 'hello')")
    assert cluster.far.shell("from django.core.cache import cache; print(cache.get('greeting'))") == "hello"


def test_signing_in_and_moving_work_while_redis_is_frozen(cluster, game):
    league = cluster.far_player.post("leagues/", {"name": "Cached", "game": "arena"})["id"]
    with cluster.redis.frozen():
        assert move(game)["seq"] == 2
        assert cluster.far_player.session()
        assert "results" in cluster.far_player.get(f"leagues/{league}/ratings/")
        assert cluster.far.is_healthy()
    assert "counts on its own" in cluster.far.log
    assert "uses its own memory as the cache" in cluster.far.log


@pytest.mark.parametrize("command", ["serve --port 0", "backup"])
def test_a_database_user_without_rights_is_told_so_in_one_line(cluster, tmp_path, command):
    user = f"no_{command.split()[0]}"
    with psycopg.connect(cluster.database.url) as admin:
        admin.execute(f"CREATE USER {user}")
    done = Site(tmp_path, DATABASE_URL=cluster.database.url.replace("postgres@", f"{user}@")).run(*command.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert "lacks rights in the database postgres: permission denied" in done.stderr


def test_a_database_that_does_not_exist_is_named(cluster, tmp_path):
    done = Site(tmp_path, DATABASE_URL=f"{cluster.database.url}_typo").run("serve", "--port", "0")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    assert '"postgres_typo" does not exist' in done.stderr
