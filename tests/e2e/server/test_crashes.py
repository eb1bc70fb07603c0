"""Nothing that a player saw confirmed is lost, and nobody is paid twice."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.crowd import Crowd
from tests.support.site import Site, wait_until

END = {"type": "end"}
# The server, but it is killed when a settlement has written its ledger rows and not yet the teams' balances.
DIES_IN_SETTLEMENT = """
import os, signal, sys, django
sys.path.insert(0, {root!r})
django.setup()
from teams.services import results
from paperworlds.cli import main
results.save_totals = lambda teams: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


def balances(player, match):
    seats = player.get(f"matches/{match}/")["seats"]
    return [player.get(f"teams/{seats[side]['team']['id']}/")["money"] for side in ("blue", "red")]


def test_killing_the_server_under_play_loses_no_acknowledged_move(own_site):
    blue = own_site.player()
    with Crowd(blue, own_site.player()) as crowd:
        for _ in range(3):
            crowd.wait_for_moves()
            own_site.kill()
            own_site.start()
        crowd.wait_for_moves()
    assert crowd.lost_moves(blue) == []
    for match in crowd.matches:
        frames = blue.post("records/frames/", blue.get(f"matches/{match}/record/"))["frames"]
        assert frames[-1]["position"] == blue.get(f"matches/{match}/")["position"]


def test_a_kill_half_way_through_a_settlement_undoes_all_of_it(tmp_path, pytestconfig):
    doomed = Site(tmp_path)
    sound = doomed.command
    doomed.command = [sound[0], "-c", DIES_IN_SETTLEMENT.format(root=str(pytestconfig.rootpath))]
    with doomed as site:
        blue, red = site.player(), site.player()
        match = blue.start_match(red)
        with pytest.raises(httpx.TransportError):
            red.post(f"matches/{match}/resign/")
        site.kill()
        site.command = sound
        site.start()
        assert (blue.get(f"matches/{match}/")["status"], balances(blue, match)) == ("live", [350, 350])
        red.post(f"matches/{match}/resign/")
        assert balances(blue, match) == [700, 100]
        assert site.run("check_books").returncode == 0


def test_a_kill_among_many_settlements_pays_each_once(own_site):
    blue, red = own_site.player(), own_site.player()
    matches, acknowledged = [blue.start_match(red) for _ in range(8)], []

    def resign(match):
        with suppress(httpx.TransportError):
            if red.request("POST", f"matches/{match}/resign/").is_success:
                acknowledged.append(match)

    with ThreadPoolExecutor(3) as pool:
        pool.map(resign, matches)
        wait_until(lambda: acknowledged, "one match has settled")
        own_site.kill()
    own_site.start()
    assert {blue.get(f"matches/{match}/")["status"] for match in acknowledged} == {"finished"}
    for match in matches:
        resign(match)
        assert balances(blue, match) == [700, 100]
    assert own_site.run("check_books").returncode == 0


def test_a_restart_gives_clocks_their_time_back_and_wakes_the_computer(own_site):
    blue = own_site.player()
    timed = blue.start_match(own_site.player(), clock={"kind": "live", "minutes": 5})
    solo = blue.post("matches/", {"team": blue.team()["id"], "computer": "easy"})["id"]
    blue.post(f"matches/{solo}/ready/")
    own_site.kill()
    own_site.shell(
        "from django.db.models import F; from tests.support.matches import act;"
        "Pulse.objects.update(at_ms=F('at_ms') - 3_600_000);"
        "Match.objects.update(deadline_ms=F('deadline_ms') - 3_600_000);"
        f"act(Match.objects.get(code={solo!r}), {END})"
    )
    own_site.start()
    wait_until(lambda: blue.get(f"matches/{solo}/")["turn"] == "blue", "the computer has deployed")
    time.sleep(1.5)
    assert 200_000 < blue.get(f"matches/{timed}/")["clock"]["blue"] < 300_000


@pytest.mark.no_database
def test_sqlite_is_told_to_flush_the_drive_itself(tmp_path):
    ask = "from django.db import connection; print(connection.cursor().execute('PRAGMA fullfsync').fetchone()[0])"
    assert Site(tmp_path, DATABASE_URL="").shell(ask) == "1"
