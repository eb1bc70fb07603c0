"""What a finished match says of its winner and its money."""

import pytest

from matches.services.corrections import correct_and_announce
from matches.services.quick_play import rematch
from matches.services.seating import arrange_match, ready
from teams.models import Circuit
from teams.services.corrections import Amendment, correct_result
from teams.services.create import create_team
from teams.services.shop import buy
from tests.support.matches import resign, start_match
from tests.support.pages import words


def read(api, match):
    return api().get(f"/api/v1/matches/{match.code}/").json()


@pytest.mark.parametrize(
    ("amendment", "winner", "money", "lobby"),
    [
        (Amendment(winner="red"), "red", [(-250, 100), (350, 700)], "You lost, after a correction"),
        (Amendment(winner="draw"), "draw", [(0, 350), (0, 350)], "Drawn, after a correction"),
        (Amendment(void=True), None, [(0, 350), (0, 350)], "Voided"),
    ],
)
def test_a_corrected_result_is_the_one_shown(api, browse, live_match, owner, opponent, amendment, winner, money, lobby):
    resign(live_match, opponent)
    correct_result(live_match.result, None, "", amendment)
    seen = read(api, live_match)
    listed = api().get("/api/v1/matches/").json()["results"][0]
    assert [seen["winner"], seen["result"]["winner"], listed["winner"]] == [winner] * 3
    assert [(side["change"], side["balance"]) for side in seen["result"]["money"].values()] == money
    assert seen["result"]["text"].startswith("The result has since been")
    shown = words(browse(owner).get("/play/"))
    assert lobby in shown
    assert "You won" not in shown


def test_a_reversed_winner_who_has_since_lost_the_prize_is_not_shown_with_it(api, live_match, owner, opponent, marines):
    resign(live_match, opponent)
    marines.refresh_from_db()
    resign(start_match(marines, create_team(opponent, "Latecomers", "arena")), owner)
    correct_result(live_match.result, None, "", Amendment(winner="red"))
    result = read(api, live_match)["result"]
    assert result["money"] == {"blue": {"change": -250, "balance": 100}, "red": {"change": 350, "balance": 700}}
    assert result["payout"] == "Red takes the loser's $350, and Blue starts again with $100."


def test_a_correction_is_news_for_the_sockets_once(api, live_match, opponent, django_capture_on_commit_callbacks):
    resign(live_match, opponent)
    before = read(api, live_match)["revision"]
    for _ in range(2):
        with django_capture_on_commit_callbacks(execute=True):
            correct_and_announce([(live_match.result, Amendment(winner="red"))], None, "")
    assert read(api, live_match)["revision"] == before + 1


def test_the_payout_names_the_purse(api, owner, opponent):
    circuit = Circuit.objects.create(name="Club", starting_money=200, losers_grant=80, purse=50)
    teams = [create_team(user, user.username, "arena", circuit=circuit) for user in (owner, opponent)]
    match = ready(opponent, ready(owner, arrange_match(*teams, staked=True, circuit=circuit)))
    resign(match, owner)
    payout = "Red takes the loser's $200 and a purse of $50, and Blue starts again with $80."
    assert read(api, match)["result"]["payout"] == payout


def test_a_staked_game_against_the_computer_counts_but_moves_no_money(api, owner, marines):
    buy(owner, marines, "bazooka")
    before = marines.money
    made = api(owner).post("/api/v1/matches/", {"team": marines.pk, "computer": "easy", "staked": True}).json()
    assert "moves no money" in words(api(owner).get(f"/play/{made['id']}/"))
    api(owner).post(f"/api/v1/matches/{made['id']}/ready/")
    result = api(owner).post(f"/api/v1/matches/{made['id']}/resign/").json()["result"]
    marines.refresh_from_db()
    assert (marines.money, marines.losses, marines.at_stake) == (before, 1, False)
    assert result["money"]["blue"] == {"change": 0, "balance": before}


def test_a_rematch_waits_only_until_it_starts(api, live_match, owner, opponent):
    resign(live_match, owner)
    again = rematch(owner, live_match)
    waiting = read(api, live_match)
    ready(opponent, ready(owner, again))
    started = read(api, live_match)
    assert (waiting["rematch_status"], started["rematch_status"]) == ("preparing", "live")
    assert started["revision"] > waiting["revision"]
