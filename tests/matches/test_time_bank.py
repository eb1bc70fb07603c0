"""A bank of time for the whole game, and its quiet hours."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from core.quiet_hours import QuietHours
from core.refusals import Refusal
from matches import jobs
from matches.clocks import HOUR_MS, TimeControl
from matches.forms import ClockFields
from matches.models import Match
from matches.queries.clock_fit import clock_warning
from tests.matches.test_clocks import END, Time
from tests.support.matches import act, seen_by_mover, start_match

HOUR = 3600
NIGHTS = {"quiet_from": 23, "quiet_until": 8, "time_zone": "Europe/London"}


def at(text):
    return int(datetime.fromisoformat(f"{text}+00:00").timestamp()) * 1000


def bank(**fields):
    return TimeControl.of({"kind": "bank", **fields})


def hours_left(match):
    clock = seen_by_mover(match)["clock"]
    return clock["blue"] / HOUR_MS, clock["red"] / HOUR_MS


@pytest.fixture
def now(monkeypatch):
    time = Time(monkeypatch)
    time.ms = at("2027-01-10T20:00")
    return time


def test_a_bank_runs_in_your_own_turns_and_is_never_refilled(now, marines, zombies):
    match = start_match(marines, zombies, clock=bank(days=1, hours=6))
    for hours in (5, 2):
        now.serve(hours * HOUR)
        act(match, END)
    assert hours_left(match) == (25, 28)


def test_no_clock_runs_in_the_quiet_hours_and_a_move_can_still_be_made(now, marines, zombies):
    match = start_match(marines, zombies, clock=bank(hours=10, **NIGHTS))
    assert match.deadline_ms == at("2027-01-11T15:00")
    now.serve(6 * HOUR)
    assert hours_left(match) == (7, 10)
    assert seen_by_mover(match)["clock"]["pauses"] == [[0, 6 * HOUR_MS]]
    act(match, END)
    now.serve(7 * HOUR)
    assert hours_left(match) == (7, 9)


def test_an_empty_bank_loses_only_once_the_night_is_over(now, marines, zombies):
    match = start_match(marines, zombies, clock=bank(hours=4, **NIGHTS))
    now.serve(13 * HOUR - 1)
    jobs.enforce_clocks()
    assert seen_by_mover(match)["status"] == "live"
    now.serve(1)
    jobs.enforce_clocks()
    assert seen_by_mover(match)["result"]["reason"] == "timeout"


@pytest.mark.parametrize(("served", "down"), [(1, 1), (2, 5), (4, 2), (2, 12), (1, 60)])
def test_downtime_neither_costs_nor_gives_time_whatever_part_of_it_was_quiet(now, marines, zombies, served, down):
    match = start_match(marines, zombies, clock=bank(hours=18, **NIGHTS))
    now.serve(served * HOUR)
    before = hours_left(match)
    now.outage(down * HOUR)
    jobs.enforce_clocks()
    assert hours_left(match) == before == (18 - min(served, 3), 18)


@pytest.mark.parametrize(
    ("start", "deadline"),
    [
        ("2027-03-20T22:00", "2027-03-21T09:00"),
        ("2027-03-27T22:00", "2027-03-28T08:00"),
        ("2027-10-30T21:00", "2027-10-31T09:00"),
    ],
)
def test_quiet_hours_keep_their_local_time_when_the_clocks_change(start, deadline):
    assert bank(hours=2, **NIGHTS).deadline(at(start), 2 * HOUR_MS) == at(deadline)


@pytest.mark.parametrize("zone", ["Europe/London", "America/New_York", "Asia/Kathmandu", "Pacific/Auckland"])
def test_running_time_agrees_with_reading_the_wall_clock_every_quarter_hour(zone):
    random, step = Random(zone), HOUR_MS // 4
    for eve in ("03-13", "03-27", "04-02", "09-24", "10-30", "11-06"):
        first, length = random.choice([4, 9, 20, 22, 23]), random.randint(5, 16)
        until = (first + length) % 24
        if until in (1, 2):
            # An hour that comes twice cannot be read off the wall clock.
            length, until = length - until, 0
        quiet, start = QuietHours(first, until, ZoneInfo(zone)), at(f"2027-{eve}T00:00") + random.randrange(40) * step
        ticks = range(start, start + 72 * HOUR_MS, step)
        running = [ms for ms in ticks if (datetime.fromtimestamp(ms // 1000, quiet.zone).hour - first) % 24 >= length]
        assert quiet.running_ms(start, ticks.stop) == len(running) * step
        assert quiet.after(start, len(running) * step) == running[-1] + step


def test_a_large_bank_can_be_claimed_after_a_turn_of_14_days(now, api, marines, zombies, opponent):
    match = start_match(marines, zombies, clock=bank(days=30))
    route = f"/api/v1/matches/{match.code}/claim/"
    now.serve(14 * 24 * HOUR - 1)
    assert api(opponent).post(route).status_code == 409
    now.serve(1)
    assert api(opponent).post(route).json()["winner"] == "red"


def test_a_player_who_arrives_late_has_a_full_bank_and_one_who_never_does_loses_nothing(
    now, api, marines, zombies, owner
):
    match = start_match(marines, zombies, clock=bank(hours=4, **NIGHTS))
    match.seats.update(awaited=True, ready_at=None)
    now.serve(2 * HOUR)
    api(owner).post(f"/api/v1/matches/{match.code}/arrive/")
    assert Match.objects.get().deadline_ms == at("2027-01-11T11:00")
    act(match, END)
    now.serve(13 * HOUR)
    jobs.enforce_clocks()
    assert Match.objects.values_list("status", "reason").get() == ("cancelled", "never_arrived")


@pytest.mark.parametrize(
    ("clock", "cause"),
    [
        ({"kind": "bank"}, "1 hour to 30 days"),
        ({"kind": "bank", "days": 30, "hours": 1}, "1 hour to 30 days"),
        ({"kind": "bank", "days": 2, "hours": -1}, "1 hour to 30 days"),
        ({"kind": "bank", "days": 2, "increment": 5}, "no minutes or increment"),
        ({"kind": "correspondence", "days": 2, "hours": 1}, "Only a time bank"),
        ({"kind": "correspondence", "days": 2, **NIGHTS}, "Only a time bank"),
        ({"kind": "bank", "days": 2, "quiet_from": 23}, "a start and an end"),
        ({"kind": "bank", "days": 2, **NIGHTS, "quiet_until": 24}, "a start and an end"),
        ({"kind": "bank", "days": 2, **NIGHTS, "quiet_until": 23}, "1 to 16 hours"),
        ({"kind": "bank", "days": 2, **NIGHTS, "quiet_until": 22}, "1 to 16 hours"),
        ({"kind": "bank", "days": 2, **NIGHTS, "time_zone": "Mars/Olympus"}, "time zone"),
    ],
)
def test_a_bad_bank_is_refused_with_its_cause(clock, cause):
    with pytest.raises(Refusal, match=cause):
        TimeControl.of(clock)


@pytest.mark.parametrize(
    "clock",
    [
        {"kind": "none"},
        {"kind": "live", "minutes": 5},
        {"kind": "correspondence", "days": 3},
        {"kind": "bank", "hours": 30},
        {"kind": "bank", "days": 2, "quiet_from": 0, "quiet_until": 7, "time_zone": "America/New_York"},
    ],
)
def test_the_form_gives_back_the_clock_that_it_was_shown(clock):
    shown = ClockFields(initial=ClockFields.clock_initial(clock, "UTC"))
    form = ClockFields({field.name: field.value() for field in shown})
    assert form.is_valid()
    assert form.chosen_clock() == clock


def test_a_bank_is_put_into_words():
    assert str(bank(hours=25, **NIGHTS)) == "1 day 1 hour each for the game, paused 23:00–08:00 Europe/London"


def test_a_clock_that_cannot_fit_the_round_is_told_one_that_can():
    assert clock_warning(TimeControl("correspondence", days=2), 7) == (
        "A game takes 30 to 120 turns, so at 2 days a turn it can last 60 to 240 days, but a round lasts 7 days. "
        "A time bank of 3 days 12 hours each would fit, with no quiet hours."
    )
    assert clock_warning(bank(days=2, hours=5, **NIGHTS), 7) == (
        "With two banks of 2 days 5 hours and the quiet hours, a game can last 8 days, but a round lasts 7 days. "
        "A time bank of 2 days 4 hours each would fit."
    )
    for fitting in (bank(days=2, hours=4, **NIGHTS), bank(hours=84), TimeControl("live", 180), TimeControl("none")):
        assert clock_warning(fitting, 7) == ""
