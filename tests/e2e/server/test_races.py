from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest


@pytest.fixture(scope="module")
def cast(site):
    yield [site.player() for _ in range(4)]
    assert site.run("check_books").returncode == 0


def race(*requests):
    """Each is (player, route, body, headers), the last two optional. Returns the statuses, sorted."""
    start = Barrier(len(requests))

    def send(request):
        player, *rest = request
        start.wait()
        return player.request("POST", *rest).status_code

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))


def test_racing_purchases_never_overspend(cast):
    route = f"teams/{cast[0].team()['id']}/"
    assert race(*[(cast[0], f"{route}purchases/", {"weapon": "rifle"})] * 8) == [201] * 3 + [400] * 5
    assert cast[0].get(route)["money"] == 80


def test_racing_copies_of_one_purchase_make_one(cast):
    route = f"teams/{cast[0].team()['id']}/"
    assert race(*[(cast[0], f"{route}purchases/", {"weapon": "rifle"}, {"Idempotency-Key": route})] * 6) == [201] * 6
    assert cast[0].get(route)["money"] == 260


def test_racing_returns_refund_once(cast):
    team = cast[0].team(buy=["rifle"])
    body = {"equipment": team["equipment"][0]["id"]}
    assert race(*[(cast[0], f"teams/{team['id']}/returns/", body)] * 4) == [200, 404, 404, 404]


def test_one_of_three_joiners_gets_the_seat(cast):
    host, *guests = cast
    match = host.post("matches/", {"team": host.team()["id"]})["id"]
    assert race(*[(guest, f"matches/{match}/join/", {"team": guest.team()["id"]}) for guest in guests]) == [
        200,
        409,
        409,
    ]


def test_a_team_joins_only_one_of_three_staked_matches(cast):
    guest, *hosts = cast
    matches, team = [host.post("matches/", {"team": host.team()["id"]})["id"] for host in hosts], guest.team()["id"]
    assert race(*[(guest, f"matches/{match}/join/", {"team": team}) for match in matches]) == [200, 409, 409]


def test_two_resignations_settle_once(cast):
    match = cast[0].start_match(cast[1])
    assert race(*[(player, f"matches/{match}/resign/") for player in cast[:2] * 2]) == [200, 409, 409, 409]
    money = cast[0].get(f"matches/{match}/")["result"]["money"]
    assert sorted(side["balance"] for side in money.values()) == [100, 700]


def test_of_different_moves_at_one_seq_one_is_played(cast):
    match = cast[0].start_match(cast[1])
    actions = cast[0].get(f"matches/{match}/")["legal_actions"][:4]
    assert race(*[(cast[0], f"matches/{match}/actions/", {"seq": 0, "action": a}) for a in actions]) == [
        200,
        409,
        409,
        409,
    ]
