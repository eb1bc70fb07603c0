"""Playing a match through its page. The API is only read, to choose moves; every move is made as a player makes it."""

from random import Random

import msgspec
from playwright.sync_api import expect

from games.rules.geometry import square_name
from games.rules.record import Replay, read_record
from games.rules.registry import rulebook
from tests.support.site import wait_until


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

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def state(self):
        return self._read("").json()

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
        record = read_record(self._read("record/").body())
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
        """Choose a piece by its button in the roster."""
        button = self.page.locator(f'[data-piece="{piece}"]')
        if button.get_attribute("aria-pressed") != "true":
            self.press(button)

    def piece(self, piece):
        return self.page.locator(f'.piece[data-id="{piece}"]')

    def mark(self, square):
        return self.page.locator(f'.mark[data-square="{square_name(square)}"] .mark__tile')

    def centre(self, locator):
        self.part("board").scroll_into_view_if_needed()
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point_at(self, locator):
        """Click or tap where something is drawn, whatever lies over it."""
        if self.touch:
            self.page.touchscreen.tap(*self.centre(locator))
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
        choices = self.part("card").locator(".square-card__entry button").filter(has_text=label)
        if self.touch or choices.first.is_visible():
            self.press(choices.first)

    def verify_dice(self):
        self.press(self.button("Verify the dice"))
        expect(self.part("verdict")).to_contain_text("The dice check out")

    def _read(self, route):
        response = self.page.request.get(f"/api/v1/matches/{self.match}/{route}")
        assert response.ok, response.text()
        return response


class ArenaPage(MatchPage):
    END = {"deploy": "Confirm deployment", "move": "End movement", "shoot": "End shooting"}

    def make(self, action, state):
        phase = state["position"]["phase"]
        if action["type"] == "end":
            self.press(self.button(self.END[phase]))
            if phase == "shoot":
                self.agree()
            return
        self.choose(action["piece"])
        if action["type"] == "take":
            return self.press(self.part("buttons").get_by_text("Take"))
        if (gun := self.part("tools").locator(f'[data-key="{action.get("gun")}"]')).count():
            self.press(gun)
        self.act_on(*aim_of(action, state))


def aim_of(action, state):
    """The square that an Arena action is made on, and words from its label."""
    if "to" in action:
        return action["to"], square_name(action["to"])
    target = action["target"]
    verb = "Shoot" if action["type"] == "shoot" else "Give the flag to"
    return state["position"]["pieces"][target]["at"], f"{verb} {state['scenery']['pieces'][target]['name']}"
