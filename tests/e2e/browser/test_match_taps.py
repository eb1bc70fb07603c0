"""Few taps and no slips: what can be undone takes one tap, and what cannot is asked about."""

import pytest
from playwright.sync_api import expect

from games.rules.geometry import square_name
from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish

# The marks that lie off the screen or under anything but the board.
OUT_OF_REACH = """() => [...document.querySelectorAll(".mark")].filter((mark) => {
    const { x, y, width, height } = mark.querySelector(".mark__tile").getBoundingClientRect();
    return !document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".board__picture");
}).map((mark) => mark.dataset.square)"""


@pytest.fixture
def match(site):
    return Skirmish(site).skip_to("blue", "move")


@pytest.fixture
def on_a_phone(visitor):
    def open_board(player, match):
        board = ArenaPage(visitor(player, phone=True), match)
        board.settle()
        return board

    return open_board


def test_one_tap_moves_the_chosen_counter_and_the_next_steps_up_until_it_is_undone(match, on_a_phone):
    blue = on_a_phone(match.blue, match.id)
    first, before = blue.chosen(), blue.state()
    blue.point_at(blue.mark((2, 3)))
    state = blue.settle(after=before["seq"])
    assert state["position"]["pieces"][first]["at"] == [2, 3]
    assert blue.chosen() not in (first, None)
    name = state["scenery"]["pieces"][blue.chosen()]["name"]
    expect(blue.part("voice").locator("p").last).to_contain_text(f"{name} on")

    blue.button("Undo").tap()
    assert blue.settle(after=state["seq"])["position"] == before["position"]
    assert blue.chosen() == first


def test_a_finger_drags_a_counter_that_was_not_chosen_and_a_drop_elsewhere_moves_nothing(match, on_a_phone):
    blue = on_a_phone(match.blue, match.id)
    before, square = blue.state(), blue.centre(blue.mark((2, 3)))
    blue.drag(blue.centre(blue.piece("b3")), blue.centre(blue.part("status")))
    blue.drag(blue.centre(blue.piece("b3")), square)
    state = blue.settle(after=before["seq"])
    assert (state["seq"], state["position"]["pieces"]["b3"]["at"]) == (before["seq"] + 1, [2, 3])


def test_a_held_finger_shows_the_odds_and_moves_nothing(match, on_a_phone):
    blue = on_a_phone(match.blue, match.id)
    before = blue.state()
    with blue.finger_down(blue.centre(blue.mark((3, 1)))):
        expect(blue.part("card")).to_contain_text("Combat with")
    assert blue.settle()["seq"] == before["seq"]


@pytest.mark.parametrize("phone", [True, False])
def test_breaking_off_rolls_a_die_and_so_is_confirmed(match, visitor, phone):
    match.act("move", piece="b3", to=[3, 1])
    match.skip_to("red", "move")
    red = ArenaPage(visitor(match.red, phone=phone), match.id)
    before = red.settle()
    engaged = next(id for id, piece in before["position"]["pieces"].items() if piece["in_combat"] and id[0] == "r")
    red.choose(engaged)
    red.point_at(red.mark((4, 3)))
    expect(red.part("card").get_by_role("button", name="Move to E4")).to_be_visible()
    assert red.state()["seq"] == before["seq"]
    red.confirm()
    assert not red.settle(after=before["seq"])["can_undo"]


def test_ending_movement_is_questioned_only_while_nobody_has_moved(match, on_a_phone):
    blue = on_a_phone(match.blue, match.id)
    blue.button("End movement").tap()
    expect(blue.part("question")).to_contain_text("None of your counters has moved")
    blue.button("Keep playing").tap()
    state = blue.play({"type": "move", "piece": "b3", "to": [2, 3]})
    blue.button("End movement").tap()
    assert blue.settle(after=state["seq"])["turn"] == "red"


def test_a_whole_map_is_framed_so_that_every_move_can_be_touched(site, on_a_phone):
    player, rival = site.player(), site.player()
    match = player.start_match(rival)
    for seq, side in enumerate((player, rival)):
        side.post(f"matches/{match}/actions/", {"seq": seq, "action": {"type": "end"}})
    blue = on_a_phone(player, match)
    blue.button("No more hints").tap()
    for _ in range(3):
        assert blue.square_pixels() >= 32
        assert blue.page.evaluate(OUT_OF_REACH) == []
        moves = [action for action in blue.state()["legal_actions"] if action.get("piece") == blue.chosen()]
        move = max(moves, key=lambda action: action["to"])
        blue.play(move)
        expect(blue.piece(move["piece"])).to_have_attribute("data-square", square_name(move["to"]))
    blue.button("Overview").tap()
    assert blue.square_pixels() < 20


@pytest.mark.parametrize("phone", [True, False])
def test_the_dice_hide_no_square(site, visitor, phone):
    match = Skirmish(site).skip_to("blue", "shoot")
    watcher = ArenaPage(visitor(phone=phone), match.id)
    watcher.settle()
    watcher.settle(after=match.act("shoot", gun="pistol")["seq"] - 1)
    # They fade after a moment, and a busy machine could miss them.
    tray = watcher.part("tray").evaluate(
        "tray => { tray.hidden = false; return tray.getBoundingClientRect().toJSON() }"
    )
    floor = watcher.page.locator(".arena__lines").bounding_box()
    expect(watcher.part("tray")).to_contain_text("fires the Pistol")
    assert tray["bottom"] <= floor["y"] or tray["left"] >= floor["x"] + floor["width"]
