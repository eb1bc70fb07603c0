"""The match page by keyboard, by touch and to a screen reader."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.geometry import square_name
from tests.e2e.browser.playing import ArenaPage, aim_of
from tests.e2e.browser.skirmish import Skirmish


class KeyboardPage(ArenaPage):
    """Finds its way by what the page says aloud."""

    def make(self, action, state):
        keys = self.page.keyboard
        if action["type"] == "end":
            keys.press("e")
            if self.part("question").is_visible():
                keys.press("Shift+Tab")
                keys.press("Enter")
            return
        name = state["scenery"]["pieces"][action["piece"]]["name"]
        self._repeat("n", lambda: self.part("voice").locator("p").last.text_content().startswith(f"{name} on"))
        square = square_name(aim_of(action, state)[0])
        self._repeat("t", lambda: self.part("cursor-voice").text_content().startswith(f"{square}."))
        keys.press("Enter")
        if self.part("card").locator("button:focus").count():
            keys.press("Enter")

    def look_at(self, square):
        self._repeat("l", lambda: self.part("cursor-voice").text_content().startswith(f"{square}."))

    def _repeat(self, key, arrived):
        for _ in range(40):
            self.page.keyboard.press(key)
            if arrived():
                return
        pytest.fail(f"Pressing {key} never got there.")


def test_a_game_is_finished_by_keyboard_alone(site, visitor):
    match = Skirmish(site, round_limit=1)
    blue = KeyboardPage(visitor(match.blue), match.id)
    blue.play({"type": "place", "piece": "b1", "to": [0, 0]})
    blue.play({"type": "end"})
    match.act("end")
    blue.play({"type": "move", "piece": "b3", "to": [2, 4]})
    blue.play({"type": "move", "piece": "b3", "to": [4, 4]})
    blue.look_at("E5")
    blue.page.keyboard.press("ArrowRight")
    blue.page.keyboard.press("ArrowRight")
    expect(blue.part("cursor-voice")).to_contain_text(re.compile(r"G5\. Red's flag.*Red flag square"))
    blue.play({"type": "end"})
    match.act("end")

    shot = next(action for action in blue.settle()["legal_actions"] if action["type"] == "shoot")
    blue.play(shot)
    expect(blue.part("voice")).to_contain_text("Little Joe fires the Bazooka")
    match.act("end")
    expect(blue.page.get_by_role("dialog", name="You win!")).to_contain_text("on ground")
    expect(blue.button("See the board")).to_be_focused()


def test_a_phone_shows_the_odds_before_a_tap_commits(site, visitor, check_accessible, check_fits):
    match = Skirmish(site, round_limit=1)
    blue = ArenaPage(visitor(match.blue, phone=True), match.id)
    blue.settle()
    blue.button("No more hints").tap()
    blue.play({"type": "end"})
    match.act("end")
    blue.settle()
    check_fits(blue.page)
    blue.page.evaluate("scrollTo(0, 0)")
    for control in (blue.part("board"), blue.button("End movement")):
        expect(control).to_be_in_viewport(ratio=1)
    blue.point_at(blue.piece("b3"))
    expect(blue.part("inspector")).to_contain_text("Sticky Waho")
    blue.play({"type": "move", "piece": "b3", "to": [4, 4]})
    blue.play({"type": "end"})
    match.act("end")

    state = blue.settle()
    blue.point_at(blue.piece("r1"))
    expect(blue.part("card")).to_contain_text(re.compile(r"\d+% to hit"))
    check_accessible(blue.page)
    assert blue.state()["seq"] == state["seq"]
    blue.point_at(blue.piece("r1"))
    blue.settle(after=state["seq"])
    match.act("end")
    blue.verify_dice()


def test_two_fingers_zoom_the_board(site, visitor):
    match = Skirmish(site)
    watcher = ArenaPage(visitor(phone=True), match.id)
    watcher.settle()
    width = watcher.piece("b1").bounding_box()["width"]
    x, y = watcher.centre(watcher.part("board"))
    screen = watcher.page.context.new_cdp_session(watcher.page)
    for kind, reach in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": x - reach, "y": y}, {"x": x + reach, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert watcher.piece("b1").bounding_box()["width"] == pytest.approx(2 * width, rel=0.1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_state_of_the_page_is_accessible(site, visitor, check_accessible, theme):
    match = Skirmish(site, clock={"kind": "correspondence", "days": 3}).skip_to("blue", "shoot")
    blue = ArenaPage(visitor(match.blue, color_scheme=theme), match.id)
    shot = blue.settle()["legal_actions"][0]
    blue.button("More").click()
    check_accessible(blue.page)
    blue.page.keyboard.press("Escape")
    blue.play(shot)
    match.red.post(f"matches/{match.id}/resign/")
    blue.verify_dice()
    check_accessible(blue.page)
    blue.button("See the board").click()
    blue.button("Chat").click()
    check_accessible(blue.page)


def test_the_sides_differ_in_shape(site, visitor):
    watcher = ArenaPage(visitor(), Skirmish(site).id)
    expect(watcher.piece("b1").locator("circle.fighter__rim")).to_have_count(1)
    expect(watcher.piece("r1").locator("rect.fighter__rim")).to_have_count(1)


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_moves_are_animated_unless_motion_is_reduced(site, visitor, motion, animated):
    match = Skirmish(site).skip_to("blue", "move")
    watcher = ArenaPage(visitor(reduced_motion=motion), match.id)
    watcher.settle()
    watcher.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.animated = false;
        Element.prototype.animate = function (...all) { window.animated = true; return animate.apply(this, all); };
    }""")
    match.act("move", piece="b3", to=[3, 1])
    expect(watcher.piece("b3")).to_have_attribute("data-square", "D2")
    assert watcher.page.evaluate("window.animated") is animated


def test_a_turn_chimes_unless_muted_and_notifies_those_who_asked(site, visitor):
    match = Skirmish(site).skip_to("red", "deploy")
    page = visitor(match.blue)
    page.add_init_script("""
        Object.assign(window, {tones: 0, notices: []});
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { window.tones++; };
        document.hasFocus = () => false;
        window.Notification = class {
            static permission = "default";
            static requestPermission = async () => (Notification.permission = "granted");
            constructor(title) { notices.push(title); }
            close() {}
        };
    """)
    blue = ArenaPage(page, match.id)
    blue.settle()
    blue.button("Sound").click()
    match.act("end")
    blue.settle()
    assert page.evaluate("[tones, notices]") == [0, []]

    match.act("end")
    blue.settle()
    blue.button("Sound").click()
    blue.menu("Notify me of my turn")
    expect(blue.part("notify")).to_have_attribute("aria-pressed", "true")
    match.act("end")
    blue.settle()
    assert page.evaluate("[tones > 0, notices]") == [True, ["Your turn"]]


def test_the_menu_closes_as_a_player_expects_and_holds_back_the_shortcuts(site, visitor):
    match = Skirmish(site)
    blue = ArenaPage(visitor(match.blue), match.id)
    more, menu, keys = blue.button("More"), blue.part("menu"), blue.page.keyboard
    blue.settle()
    for close in (more.click, blue.part("status").click, blue.part("board").focus, lambda: keys.press("Escape")):
        more.click()
        keys.press("Tab")
        keys.press("?")
        expect(menu).to_be_visible()
        expect(blue.part("keys")).to_be_hidden()
        close()
        expect(menu).to_be_hidden()
    expect(more).to_be_focused()
    blue.menu("Controls and keys")
    keys.press("Escape")
    expect(menu).to_be_hidden()
    expect(more).to_be_focused()
    keys.press("?")
    expect(blue.part("keys")).to_be_visible()
