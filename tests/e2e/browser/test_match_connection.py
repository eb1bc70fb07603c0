"""The match page when messages, the connection or the server go missing."""

import json
import re

from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish


class Line:
    """Stands between a page and the server, and loses the kinds of message in `losing`."""

    def __init__(self, page):
        self.losing = set()
        self.connections = 0
        self.lost = 0
        page.route_web_socket(re.compile("/ws/matches/"), self._connect)

    def _connect(self, browser):
        self.connections += 1

        def relay(message):
            if json.loads(message)["type"] in self.losing:
                self.lost += 1
            else:
                browser.send(message)

        browser.connect_to_server().on_message(relay)

    def await_losses(self, page, count):
        while self.lost < count:
            page.wait_for_timeout(50)


def on_a_bad_line(visitor, match):
    page = visitor(match.blue)
    line = Line(page)
    blue = ArenaPage(page, match.id)
    blue.settle()
    return blue, line


def test_a_restarted_server_needs_no_reload(own_site, visitor):
    match = Skirmish(own_site).skip_to("blue", "move")
    blue = ArenaPage(visitor(match.blue), match.id)
    blue.play({"type": "move", "piece": "b3", "to": [3, 1]})
    blue.page.evaluate("window.sameLoad = true")

    own_site.kill()
    expect(blue.part("offline")).to_be_visible()
    blue.button("End movement").click()
    expect(blue.part("toast")).to_contain_text("not connected")
    own_site.start()

    expect(blue.part("offline")).to_be_hidden()
    assert blue.play({"type": "end"})["turn"] == "red"
    expect(blue.piece("b3")).to_have_attribute("data-square", "D2")
    assert blue.page.evaluate("window.sameLoad")


def test_a_stale_action_is_explained_and_the_current_board_shown(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    blue, line = on_a_bad_line(visitor, match)
    line.losing = {"state"}
    moved = match.act("move", piece="b3", to=[3, 1])
    blue.button("End movement").click()
    blue.agree()
    expect(blue.part("toast")).to_contain_text("The board has changed")
    expect(blue.piece("b3")).to_have_attribute("data-square", "D2")
    assert blue.state()["seq"] == moved["seq"]


def test_missed_steps_are_fetched_without_those_taken_back(site, visitor):
    match = Skirmish(site).skip_to("blue", "move")
    blue, line = on_a_bad_line(visitor, match)
    blue.play({"type": "move", "piece": "b3", "to": [3, 0]})
    line.losing = {"state"}
    match.blue.post(f"matches/{match.id}/undo/")
    line.await_losses(blue.page, 1)
    match.act("move", piece="b3", to=[3, 2])
    line.await_losses(blue.page, 2)
    line.losing = set()
    match.act("end")
    expect(blue.part("log")).to_contain_text(re.compile("to D3.*Red moves"))
    expect(blue.part("log")).not_to_contain_text("D1")


def test_a_socket_that_falls_silent_is_replaced(site, visitor):
    match = Skirmish(site)
    page = visitor(match.blue)
    page.clock.install()
    line = Line(page)
    blue = ArenaPage(page, match.id)
    blue.settle()
    line.losing = {"state", "pong", "presence"}
    match.act("end")
    line.await_losses(page, 1)
    page.clock.run_for(20_000)
    line.losing = set()
    expect(blue.part("prompt")).to_contain_text("Red's turn")
    assert line.connections > 1


def test_a_returning_player_is_shown_what_happened_since_their_last_move(site, visitor):
    match = Skirmish(site).skip_to("red", "move")
    match.act("move", to=[3, 1])
    match.act("end")
    blue = ArenaPage(visitor(match.blue), match.id)
    blue.settle()
    expect(blue.part("voice")).to_contain_text(re.compile("to D2.*fights.*Your turn"))
    expect(blue.part("voice")).not_to_contain_text("Red deploys")

    blue.page.reload()
    blue.settle()
    expect(blue.part("voice")).not_to_contain_text("fights")
    blue.menu("Since your last move")
    expect(blue.part("voice")).to_contain_text("fights")
