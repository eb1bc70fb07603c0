"""A match that starts while its player is elsewhere, and one that its player leaves standing."""

import pytest
from django.db.models import F

from matches import clocks, jobs
from matches.clocks import DAY_MS, TimeControl
from matches.models import Match
from matches.play.commands import Undo
from matches.play.referee import perform
from matches.queries.arrivals import started_without
from matches.services.seating import join, open_match, ready
from teams.models import Result
from teams.services.shop import buy, give_back
from tests.support.matches import act, seen_by_mover
from tests.support.pages import words

MINUTE = TimeControl("live", minutes=1)


def start_without_host(host, guest, **terms):
    match = ready(host.owner, open_match(host.owner, host, **{"clock": MINUTE} | terms))
    return ready(guest.owner, join(guest.owner, match, guest))


def run_out(match):
    Match.objects.filter(pk=match.pk).update(deadline_ms=1)
    jobs.enforce_clocks()
    match.refresh_from_db()
    return match.status, match.winner


@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_match_whose_player_never_arrives_is_called_off_at_no_cost(api, owner, opponent, marines, zombies, side):
    rifle = buy(owner, marines, "rifle")
    match = start_without_host(marines, zombies, side=side)
    if side == "red":
        act(match, {"type": "end"})
    assert [each["opponent"] for each in started_without(owner.pk)["matches"]] == ["Shamblers"]
    assert started_without(opponent.pk)["matches"] == []

    assert run_out(match) == ("cancelled", "")
    seen = api(owner).get(f"/api/v1/matches/{match.code}/").json()
    assert (seen["called_off"], seen["result"], seen["position"]["winner"]) == ("never_arrived", None, None)
    assert (Result.objects.count(), started_without(owner.pk)["matches"]) == (0, [])
    assert "Called off at no cost" in words(api(owner).get("/play/"))
    give_back(owner, marines, rifle.pk)
    assert (marines.money, buy(opponent, zombies, "cudgel").team.money) == (350, 340)


def test_whoever_has_seen_the_board_gets_one_full_clock_and_can_lose_on_time(api, owner, marines, zombies):
    match = start_without_host(marines, zombies)
    for full in (True, False):
        clocks.beat()
        Match.objects.update(deadline_ms=clocks.now_ms() + 5_000)
        api(owner).post(f"/api/v1/matches/{match.code}/arrive/")
        assert (seen_by_mover(match)["clock"]["blue"] > 40_000) is full
    assert run_out(match) == ("finished", "red")


def test_with_no_clock_the_days_before_a_claim_count_from_the_arrival(api, owner, opponent, marines, zombies):
    match = start_without_host(marines, zombies, clock=clocks.NO_CLOCK)
    route = f"/api/v1/matches/{match.code}/"
    for expected in (409, 200):
        Match.objects.update(turn_began_ms=F("turn_began_ms") - 15 * DAY_MS)
        api(owner).post(f"{route}arrive/")
        assert api(opponent).post(f"{route}claim/").status_code == expected


def test_whoever_has_moved_can_lose_on_time(marines, zombies):
    match = start_without_host(marines, zombies)
    for _ in range(2):
        act(match, {"type": "end"})
    assert run_out(match) == ("finished", "red")


def test_whoever_started_the_match_can_lose_on_time(marines, zombies):
    assert run_out(start_without_host(marines, zombies, side="red")) == ("finished", "red")


def test_moving_and_undoing_does_not_put_off_a_claim(api, live_match, owner, opponent):
    def wait(days):
        Match.objects.update(moved_ms=F("moved_ms") - days * DAY_MS, turn_began_ms=F("turn_began_ms") - days * DAY_MS)

    route = f"/api/v1/matches/{live_match.code}/claim/"
    wait(13)
    act(live_match, {"type": "end"})
    act(live_match, {"type": "end"})
    wait(13)
    move = next(action for action in api(owner).get(route[:-6]).json()["legal_actions"] if action["type"] == "move")
    act(live_match, move)
    perform(Undo(live_match.pk, owner.pk))
    assert api(opponent).post(route).status_code == 409
    wait(1)
    assert api(opponent).post(route).json()["winner"] == "red"
