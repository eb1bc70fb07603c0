"""The Tournament rules, the time bank and firing every shot, with real clicks."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish

TOURNAMENT = {"preset": "tournament"}


def radio(page, name):
    return page.get_by_role("radio", name=re.compile(f"^{name}"))


def test_the_form_keeps_the_plain_choices_and_the_single_rules_in_step(visitor, check_accessible, check_fits):
    page = visitor(phone=True, timezone_id="Asia/Tokyo")
    page.goto("/play/new/")
    lopsided = page.get_by_text("so the game may never end")
    expect(radio(page, "Tournament")).to_be_checked()
    expect(lopsided).to_be_hidden()
    radio(page, "As printed").tap()
    expect(lopsided).to_be_visible()
    page.get_by_text("Set the house rules one by one").tap()
    page.get_by_role("checkbox", name="Open flag").tap()
    expect(radio(page, "My own mix")).to_be_checked()
    page.get_by_role("spinbutton", name="Round limit").fill("30")
    expect(radio(page, "Classic")).to_be_checked()
    page.get_by_label("Slow return").tap()
    radio(page, "Time bank").tap()
    check_accessible(page)
    check_fits(page)
    page.get_by_role("button", name="Set up the match").tap()
    terms = page.get_by_role("region", name="The terms")
    expect(terms).to_contain_text("Slow return on")
    expect(terms).to_contain_text("2 days each for the game, paused 23:00–08:00 Asia/Tokyo")


def test_the_board_shows_quiet_hours_in_the_viewers_own_time(site, visitor, check_fits):
    hour = datetime.now(UTC).hour
    quiet = {"quiet_from": hour, "quiet_until": (hour + 3) % 24, "time_zone": "UTC"}
    skirmish = Skirmish(site, clock={"kind": "bank", "hours": 5, **quiet})
    blue = ArenaPage(visitor(skirmish.blue, phone=True, timezone_id="Asia/Tokyo"), skirmish.id)
    expect(blue.part("pause-blue")).to_have_text(f"Paused until {(hour + 12) % 24:02}:00 your time")
    expect(blue.part("clock-blue")).to_have_text("5 h 0 min")
    check_fits(blue.page)


def test_a_double_click_on_fire_all_takes_each_shot_once(site, visitor):
    skirmish = Skirmish(site, carriers=("b1", "b2")).skip_to("blue", "shoot")
    blue = ArenaPage(visitor(skirmish.blue), skirmish.id)
    before = blue.settle()["seq"]
    blue.button("Fire all").dblclick()
    assert blue.settle(after=before)["seq"] == before + 2
    expect(blue.button("Fire all")).to_be_hidden()
    expect(blue.part("toast")).to_be_empty()


def test_a_standing_order_is_given_fires_and_is_switched_off(site, visitor, check_accessible):
    skirmish = Skirmish(site, rules=TOURNAMENT).skip_to("red", "shoot")
    blue = ArenaPage(visitor(skirmish.blue, phone=True), skirmish.id)
    blue.menu("Always fire for me")
    blue.agree()
    expect(blue.part("order-stands")).to_be_visible()
    check_accessible(blue.page)
    assert skirmish.act("end")["position"]["round"] == 2
    expect(blue.part("log")).to_contain_text("fires the")
    blue.press(blue.button("Switch off"))
    expect(blue.part("order-stands")).to_be_hidden()
    assert blue.state()["standing_orders"] == []


def test_a_player_who_was_away_is_shown_what_came_before_their_standing_orders_shots(site, visitor):
    skirmish = Skirmish(site, rules=TOURNAMENT).skip_to("red", "shoot")
    skirmish.blue.post(f"matches/{skirmish.id}/standing-order/", {"fire": True})
    reds_shot = skirmish.act("shoot")["seq"] - 1
    told = skirmish.blue.get(f"matches/{skirmish.id}/log/?since={reds_shot}")["results"][0]
    assert told["side"] == "red"
    blue = ArenaPage(visitor(skirmish.blue), skirmish.id)
    expect(blue.part("voice")).to_contain_text(told["events"][0]["text"])


def test_a_killed_counter_shows_the_round_in_which_it_returns(site, visitor):
    skirmish = Skirmish(site, rules=TOURNAMENT, round_limit=None)
    while not (out := [id for id, piece in skirmish.state()["position"]["pieces"].items() if not piece["at"]]):
        skirmish.skip_to("red", "shoot").act("shoot")
    piece = skirmish.state()["position"]["pieces"][out[0]]
    watcher = ArenaPage(visitor(site=site), skirmish.id)
    expect(watcher.page.locator(f'[data-piece="{out[0]}"]')).to_contain_text(f"Round {piece['returns']}")


def unopposed(site, visitor, phone, **options):
    """Blue's page and Red's player, on a map where the flags stand four squares apart."""
    rows = ["...........", ".b.......r.", "...........", "...........", "...........", "...B.o.R..."]
    blue, red = site.player(), site.player()
    board = blue.post("games/arena/boards/", {"name": "Lane", "layout": {"rows": rows}})
    teams = (blue.team(roster="marines", buy=["sword"]), red.team(roster="zombies", buy=["pistol"]))
    match = blue.start_match(red, teams=teams, options=TOURNAMENT | {"map": board["slug"], **options})
    return ArenaPage(visitor(blue, phone=phone), match), red


def run_errands(page, red, until):
    """Blue's runner goes for whatever it can fetch or deliver, by clicks. Red only ends its turns."""
    while not until(state := page.settle()):
        if state["turn"] == "red":
            red.post(f"matches/{page.match}/actions/", {"seq": state["seq"], "action": {"type": "end"}})
            continue
        runner, bases = state["position"]["pieces"]["b3"], state["scenery"]["bases"]
        goal = bases["blue"] if runner["carrying"] else (*state["position"]["orbs"], bases["red"])[0]
        moves = [action for action in state["legal_actions"] if action["type"] == "move" and action["piece"] == "b3"]
        nearest = min(moves, key=lambda move: abs(move["to"][0] - goal[0]) + abs(move["to"][1] - goal[1]), default=None)
        waiting = runner["at"] == goal or (state["position"]["banked"]["blue"] and not runner["carrying"])
        page.play(nearest if nearest and not waiting else {"type": "end"})
    return state


@pytest.mark.parametrize("phone", [False, True])
def test_a_flag_is_held_to_the_end_of_the_round(site, visitor, check_fits, phone):
    blue, red = unopposed(site, visitor, phone)
    expect(blue.part("hint")).to_contain_text("until the round ends")
    run_errands(blue, red, lambda state: any(event["type"] == "hold" for event in state["events"]))
    expect(blue.part("status")).to_contain_text("Blue wins if Sticky Waho holds the flag to the end of the round.")
    order = ["Blue moves", "Red moves", "Combat", "Red shoots", "Blue shoots"]
    expect(blue.part("status").locator("li")).to_have_text(order)
    check_fits(blue.page)
    assert run_errands(blue, red, lambda state: state["result"])["result"]["reason"] == "capture"
    expect(blue.page.get_by_role("dialog", name="You win!")).to_be_visible()


@pytest.mark.parametrize("phone", [False, True])
def test_orb_points_win_and_the_die_for_initiative_is_checked(site, visitor, check_fits, phone):
    blue, red = unopposed(site, visitor, phone, mode="orbs", orbs=1, orb_points=2)
    expect(blue.part("status")).to_contain_text("Points, to 2")
    state = run_errands(blue, red, lambda state: state["position"]["round"] == 2)
    expect(blue.part("status").locator("li").first).to_have_text(f"{state['position']['moves_first'].title()} moves")
    check_fits(blue.page)
    rounds = run_errands(blue, red, lambda state: state["result"])["position"]["round"]
    expect(blue.part("result-text")).to_contain_text("Blue wins on orb points, 2 to 0.")
    expect(blue.part("luck")).to_contain_text(re.compile(rf"Blue move first in \d+ of {rounds - 1} round"))
    blue.verify_dice()
    expect(blue.part("verdict")).to_contain_text(f"{rounds - 1} roll")
