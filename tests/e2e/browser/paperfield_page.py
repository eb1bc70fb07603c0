"""Paperfield's actions as a player makes them: by mouse or finger, or by keys."""

from games.rules.geometry import square_name
from tests.e2e.browser.playing import MatchPage


class PaperfieldPage(MatchPage):
    def make(self, action, state):
        match action["type"]:
            case "roll":
                self.use_button("r")
            case "end":
                self.use_button("e")
                if self.part("question-yes").is_visible():
                    self.agree()
            case "build":
                unit = state["scenery"]["pieces"].get(action.get("piece"))
                self.use_tool(unit["kind"] if unit else action["what"])
                self.act_on(action["to"], "Build")
            case verb:
                self.choose(action["piece"])
                self.act_on(action["to"], {"place": "Start", "move": "Move", "shoot": "Fire"}[verb])

    def use_button(self, key):
        self.press(self.part("buttons").locator(f'[data-shortcut="{key}"]'))

    def use_tool(self, name):
        self.press(self.tool(name))

    def tool(self, name):
        return self.part("tools").locator(f'[data-key="{name}"]')

    def do(self, kind, **wanted):
        """Make the first legal action of this type that has these values."""
        return self.play(first_legal(self.await_turn(), kind, **wanted))


class KeyboardPage(PaperfieldPage):
    """Finds squares as a blind player would, by what the page reads out."""

    def use_button(self, key):
        self.page.keyboard.press(key)

    def use_tool(self, name):
        self.page.keyboard.press(self.tool(name).get_attribute("data-shortcut"))

    def agree(self):
        self._press_until("Tab", lambda: self.part("question-yes").evaluate("yes => yes === document.activeElement"))
        self.page.keyboard.press("Enter")

    def choose(self, piece):
        self._press_until("n", lambda: "piece--selected" in self.piece(piece).get_attribute("class"))

    def act_on(self, square, label=""):
        def heard():
            words = self.part("cursor-voice").text_content()
            return words.startswith(f"{square_name(square)}.") and label in words

        self.page.keyboard.press("t")
        self._press_until("t", heard)
        self.page.keyboard.press("Enter")

    def _press_until(self, key, done):
        for _ in range(200):
            if done():
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Pressing {key} never got there.")


def first_legal(state, kind, **wanted):
    return next(action for action in state["legal_actions"] if (wanted | {"type": kind}).items() <= action.items())
