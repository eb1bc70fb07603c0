"""Playing a match through its page. The API is only read, to choose moves; every move is made as a player makes it."""

import math
import time
from contextlib import contextmanager
from random import Random

import msgspec
from playwright.sync_api import expect

from games.rules.geometry import square_name
from games.rules.record import Replay, read_record
from games.rules.registry import rulebook
from tests.support.site import wait_until

CAMERA_AT_REST = """async () => {
    await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.querySelector(".board__picture").getAnimations().map((each) => each.finished));
}"""


class MatchPage:
    """One browser at one match. A game's subclass says, in `make`, which clicks make each of its actions."""

    def __init__(self, page, match=None):
        """With no `match`, the page is already there."""
        self.page = page
        if match:
            page.goto(f"/matches/{match}/")
        page.wait_for_url("**/matches/*/**")
        self.match = page.url.split("/matches/")[1].split("/")[0]
        self.touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.random = Random(0)
        self._last_tap = (0, 0), 0

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def state(self):
        return self._read("").json()

    def record(self):
        return self._read("record/").body()

    def settle(self, after=-1):
        """Wait until the page shows the server's latest step, later than `after`, and is ready for a click."""

        def shown():
            page = self.part("match").evaluate("match => ({...match.dataset})")
            if page.get("settled") == "true" and int(page["seq"]) > after:
                state = self.state()
                return state["seq"] == int(page["seq"]) and state

        return wait_until(shown, f"the page shows a step after {after}")

    def await_turn(self):
        """The match, once this browser is to act or the game is over."""

        def ours():
            state = self.settle()
            return (state["legal_actions"] or state["status"] != "live") and state

        return wait_until(ours, "it is our turn")

    def plan(self, level="normal"):
        """What a computer player would do next."""
        record = read_record(self.record())
        replay = Replay(record)
        actions = rulebook(record.game).computer_actions(replay.game, replay.final_state(), level, self.random)
        return msgspec.json.decode(msgspec.json.encode(actions))

    def play(self, action):
        """Make one action, and return the match as it then stands."""
        state = self.settle()
        self.make(action, state)
        return self.settle(after=state["seq"])

    def make(self, action, state):
        raise NotImplementedError

    def press(self, locator):
        locator.tap() if self.touch else locator.click()

    def menu(self, name):
        self.press(self.button("More"))
        self.press(self.part("menu").get_by_text(name, exact=True))

    def agree(self):
        self.press(self.part("question-yes"))

    def choose(self, piece):
        """Choose a piece by its button in the roster, unless the page already has."""
        button = self.page.locator(f'[data-piece="{piece}"]')
        if button.get_attribute("aria-pressed") != "true":
            self.press(button)

    def piece(self, piece):
        return self.page.locator(f'.piece[data-id="{piece}"]')

    def mark(self, square):
        return self.page.locator(f'.mark[data-square="{square_name(square)}"] .mark__tile')

    def centre(self, locator):
        self.part("board").scroll_into_view_if_needed()
        self.page.evaluate(CAMERA_AT_REST)
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point_at(self, locator):
        """Click or tap where something is drawn, whatever lies over it."""
        if self.touch:
            self._tap(locator)
        else:
            self.page.mouse.click(*self.centre(locator))

    def act_on(self, square, label=""):
        """Commit to a marked square. `label` tells its targets apart, where it has several."""
        if self.touch:
            self.point_at(self.mark(square))
        else:
            self.page.keyboard.down("Shift")
            self.point_at(self.mark(square))
            self.page.keyboard.up("Shift")
        self.confirm(label)

    def confirm(self, label=""):
        """Press the card's button, if the page has asked."""
        choices = self.part("card").locator(".square-card__entry button").filter(has_text=label)
        if choices.first.is_visible():
            self.press(choices.first)

    def _tap(self, locator):
        """The page takes a quick second tap in one place for a bounce, and a test is quicker than any player."""
        pixel, (last, when) = self.centre(locator), self._last_tap
        if math.dist(pixel, last) < 20:
            time.sleep(max(0, when + 0.45 - time.monotonic()))
        self.page.touchscreen.tap(*pixel)
        self._last_tap = pixel, time.monotonic()

    def drag(self, start, end):
        """From one pixel to another, by finger or mouse."""
        if not self.touch:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=6)
            return self.page.mouse.up()
        way = [[a + (b - a) * step / 6 for a, b in zip(start, end, strict=True)] for step in range(1, 7)]
        with self.finger_down(start) as slide:
            for pixel in way:
                slide(pixel)

    @contextmanager
    def finger_down(self, pixel):
        """Yields a function that slides the finger."""
        devtools = self.page.context.new_cdp_session(self.page)

        def send(kind, *pixels):
            devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in pixels]}
            )

        send("touchStart", pixel)
        yield lambda to: send("touchMove", to)
        send("touchEnd")
        devtools.detach()

    def square_pixels(self):
        self.page.evaluate(CAMERA_AT_REST)
        return self.page.locator(".board__picture").evaluate("picture => picture.getScreenCTM().a * 100")

    def chosen(self):
        """The id of the chosen piece, or None."""
        return self.page.evaluate("document.querySelector('.piece--selected')?.dataset.id")

    def show_numbers(self):
        self.press(self.page.get_by_role("tab", name="The numbers"))

    def verify_dice(self):
        self.show_numbers()
        self.press(self.button("Verify the dice"))
        expect(self.part("verdict")).to_contain_text("The dice check out")

    def _read(self, route):
        response = self.page.request.get(f"/api/v1/matches/{self.match}/{route}")
        assert response.ok, response.text()
        return response


def whoever_is_to_act(pages):
    """The page that has a choice to make, and the match. A page plays a turn that has no choice in it by itself."""

    def found():
        for page in pages:
            state = page.settle()
            if state["legal_actions"] or state["status"] != "live":
                return page, state
        return None

    return wait_until(found, "one side has a choice to make")


class ArenaPage(MatchPage):
    END = {"deploy": "Confirm deployment", "move": "End movement", "shoot": "End shooting"}

    def make(self, action, state):
        phase = state["position"]["phase"]
        if action["type"] == "end":
            self.press(self.button(self.END[phase]))
            if self.part("question").is_visible():
                self.agree()
            return
        self.choose(action["piece"])
        if action["type"] == "take":
            return self.press(self.part("buttons").get_by_text("Take"))
        if self.touch and action["type"] != "shoot" and self._holds_a_friend(action, state):
            # A tap would choose the friend, so stacking is a drag.
            start, end = self.piece(action["piece"]), self.mark(action["to"])
            self.drag(self.centre(start), self.centre(end))
            return self.confirm(square_name(action["to"]))
        if (gun := self.part("tools").locator(f'[data-key="{action.get("gun")}"]')).count():
            self.press(gun)
        self.act_on(*aim_of(action, state))

    def _holds_a_friend(self, action, state):
        return "to" in action and any(
            piece["at"] == list(action["to"]) for piece in state["position"]["pieces"].values()
        )


def aim_of(action, state):
    """The square that an Arena action is made on, and words from its label."""
    if "to" in action:
        return action["to"], square_name(action["to"])
    target = action["target"]
    verb = "Shoot" if action["type"] == "shoot" else "Give the flag to"
    return state["position"]["pieces"][target]["at"], f"{verb} {state['scenery']['pieces'][target]['name']}"
