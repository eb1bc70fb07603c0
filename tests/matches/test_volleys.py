"""Fire all, and the standing order to do so."""

import asyncio
import json

import pytest

from games.rules.record import Replay, read_record
from games.services import save_board
from matches.clocks import TimeControl
from matches.live.rooms import Viewer
from matches.models import Match
from matches.queries.payloads import whole_update
from teams.services.shop import buy
from tests.e2e.browser.skirmish import ROWS
from tests.support.matches import act, resign, seen_by_mover, start_match

END = {"type": "end"}


@pytest.fixture
def skirmish(marines, zombies):
    """Red is about to end its movement, and each side then has three pistols with targets."""
    for team in (marines, zombies):
        for _ in range(3):
            buy(team.owner, team, "pistol")
    board = save_board(marines.owner, "arena", "Yard", {"rows": ROWS})
    match = start_match(marines, zombies, options={"map": board.slug}, clock=TimeControl("bank", days=2))
    for _ in range(3):
        act(match, END)
    return match


@pytest.fixture
def post(api, skirmish):
    return lambda user, route, **body: api(user).post(f"/api/v1/matches/{skirmish.code}/{route}/", body, format="json")


def shots(match, side):
    return match.log.filter(side=side, action__contains='"shoot"').count()


def turn(match):
    position = seen_by_mover(match)["position"]
    return position["round"], position["turn"], position["phase"]


def test_one_press_fires_your_remaining_shots_and_nobody_elses(skirmish, post, owner):
    act(skirmish, END)
    act(skirmish, first_shot(skirmish))
    assert post(owner, "fire-all", seq=skirmish.seq).json()["seq"] == skirmish.seq + 2
    assert (shots(skirmish, "blue"), shots(skirmish, "red"), turn(skirmish)) == (3, 0, (1, "red", "shoot"))


def first_shot(match):
    shot = seen_by_mover(match)["legal_actions"][0]
    return {"type": "shoot", "piece": shot.piece, "target": shot.target, "gun": shot.gun}


def test_a_second_press_or_one_from_a_stale_page_fires_nothing(skirmish, post, owner):
    act(skirmish, END)
    assert post(owner, "fire-all", seq=skirmish.seq - 1).json()["code"] == "stale"
    assert shots(skirmish, "blue") == 0
    assert [post(owner, "fire-all", seq=skirmish.seq).status_code for _ in range(2)] == [200, 409]
    assert (shots(skirmish, "blue"), shots(skirmish, "red")) == (3, 0)


def test_it_is_refused_outside_your_own_shooting(skirmish, post, opponent):
    assert post(opponent, "fire-all", seq=skirmish.seq).json()["code"] == "no_shots"
    act(skirmish, END)
    assert post(opponent, "fire-all", seq=skirmish.seq).json()["code"] == "no_shots"


def test_a_standing_order_fires_while_its_player_is_away_at_no_cost_in_time(skirmish, post, owner):
    assert post(owner, "standing-order", fire=True).json()["standing_orders"] == ["blue"]
    bank = seen_by_mover(skirmish)["clock"]["blue"]
    act(skirmish, END)
    assert (shots(skirmish, "blue"), turn(skirmish)) == (3, (1, "red", "shoot"))
    assert seen_by_mover(skirmish)["clock"]["blue"] == bank


def test_an_order_given_while_shooting_fires_at_once_and_giving_it_twice_changes_nothing(skirmish, post, owner):
    act(skirmish, END)
    assert [post(owner, "standing-order", fire=True).json()["seq"] for _ in range(2)] == [skirmish.seq + 3] * 2


def test_switching_your_order_off_leaves_your_opponents(skirmish, post, owner, opponent):
    for user in (owner, opponent):
        post(user, "standing-order", fire=True)
    assert post(owner, "standing-order", fire=False).json()["standing_orders"] == []
    assert Match.objects.get().standing_orders == "red"
    act(skirmish, END)
    assert (shots(skirmish, "blue"), turn(skirmish)) == (0, (1, "blue", "shoot"))


def test_only_its_own_player_is_told_of_an_order(skirmish, post, api, owner, opponent):
    post(owner, "standing-order", fire=True)
    route, update = f"/api/v1/matches/{skirmish.code}/", whole_update(skirmish.pk)
    for user, told in ((owner, ["blue"]), (opponent, []), (None, [])):
        assert api(user).get(route).json()["standing_orders"] == told
        assert asyncio.run(pushed(update, user))["standing_orders"] == told


async def pushed(update, user):
    sent = asyncio.Queue()
    Viewer(user and user.pk, sent.put, wants_presence=False).show(update)
    return json.loads((await sent.get())["text"])


def test_no_shot_of_a_volley_can_be_undone_nor_a_move_before_it(skirmish, post, owner, opponent):
    for user in (owner, opponent):
        post(user, "standing-order", fire=True)
    act(skirmish, END)
    assert [post(user, "undo").json()["code"] for user in (owner, opponent)] == ["nothing_to_undo"] * 2


def test_a_spectator_can_give_no_order(post, django_user_model):
    spectator = django_user_model.objects.create_user("spectator")
    assert post(spectator, "standing-order").json()["code"] == "not_a_player"


def test_an_order_does_not_decline_a_draw_that_its_player_has_not_seen(skirmish, post, owner, opponent):
    post(owner, "standing-order", fire=True)
    post(opponent, "draw", answer="offer")
    act(skirmish, END)
    assert (shots(skirmish, "blue"), skirmish.draw_offer) == (3, "red")


def test_two_orders_end_the_round_and_the_record_replays_with_its_dice_proved(skirmish, post, api, owner, opponent):
    for user in (owner, opponent):
        post(user, "standing-order", fire=True)
    act(skirmish, END)
    assert (shots(skirmish, "blue"), shots(skirmish, "red"), turn(skirmish)) == (3, 3, (2, "blue", "move"))
    resign(skirmish, owner)
    record = read_record(api(owner).get(f"/api/v1/matches/{skirmish.code}/record/").content)
    replay = Replay(record)
    assert replay.game.dump(replay.final_state()) == Match.objects.get().state
    assert skirmish.dice_rolled == 12
