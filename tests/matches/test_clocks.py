import time

import pytest

from matches import clocks, jobs
from matches.clocks import DAY_MS, TimeControl
from tests.support.matches import act, seen_by_mover, start_match

END = {"type": "end"}
MINUTE = TimeControl("live", minutes=1, increment=5)


class Time:
    def __init__(self, monkeypatch):
        self.ms = clocks.now_ms()
        monkeypatch.setattr(time, "time_ns", lambda: self.ms * 1_000_000)

    def serve(self, seconds):
        """Time passes with the server up."""
        self.ms += int(seconds * 1000)
        clocks.Pulse.objects.update(at_ms=self.ms)

    def outage(self, seconds):
        self.ms += seconds * 1000


@pytest.fixture
def now(monkeypatch):
    return Time(monkeypatch)


def left(match):
    clock = seen_by_mover(match)["clock"]
    return clock["blue"] / 1000, clock["red"] / 1000


def test_a_live_clock_runs_for_the_mover_and_adds_the_increment(now, marines, zombies):
    match = start_match(marines, zombies, clock=MINUTE)
    now.serve(20)
    act(match, END)
    now.serve(7)
    assert left(match) == (45, 53)


def test_a_correspondence_clock_is_whole_again_each_turn(now, marines, zombies):
    match = start_match(marines, zombies, clock=TimeControl("correspondence", days=2))
    for _ in range(2):
        now.serve(100_000)
        act(match, END)
    assert left(match) == (172_800, 172_800)


def test_running_out_of_time_is_a_loss_settled_once(now, marines, zombies):
    match = start_match(marines, zombies, clock=MINUTE)
    now.serve(59)
    jobs.enforce_clocks()
    assert seen_by_mover(match)["status"] == "live"
    now.serve(1)
    jobs.enforce_clocks()
    jobs.enforce_clocks()
    result = seen_by_mover(match)["result"]
    zombies.refresh_from_db()
    assert (result["winner"], result["reason"], zombies.money) == ("red", "timeout", 700)


def test_a_move_after_the_deadline_is_too_late(now, marines, zombies):
    match = start_match(marines, zombies, clock=MINUTE)
    now.serve(61)
    act(match, END)
    assert (match.winner, match.reason) == ("red", "timeout")


def test_downtime_is_charged_to_nobody(now, marines, zombies):
    match = start_match(marines, zombies, clock=MINUTE)
    now.outage(300)
    jobs.enforce_clocks()
    jobs.enforce_clocks()
    assert left(match) == (60, 60)


def test_the_first_move_after_an_outage_is_in_time(now, marines, zombies):
    match = start_match(marines, zombies, clock=MINUTE)
    now.outage(300)
    act(match, END)
    assert left(match) == (65, 60)


def test_an_abandoned_match_with_no_clock_can_be_claimed_by_whoever_waits(now, api, live_match, owner, opponent):
    route = f"/api/v1/matches/{live_match.code}/claim/"
    assert api(opponent).post(route).status_code == 409
    now.serve(14 * DAY_MS / 1000)
    assert api(owner).post(route).status_code == 409
    assert api(opponent).post(route).json()["winner"] == "red"
