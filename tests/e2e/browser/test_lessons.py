"""A newcomer with a phone, who reads nothing and presses whatever the lesson points at."""

import pytest
from playwright.sync_api import expect

from games.rules.registry import GAMES
from lessons.queries import lessons_of
from tests.e2e.browser.playing import MatchPage
from tests.support.site import wait_until


class LessonPage(MatchPage):
    taps = 0

    def press(self, locator):
        self.taps += 1
        super().press(locator)

    def point_at(self, locator):
        self.taps += 1
        super().point_at(locator)

    def await_tip(self):
        """The match, once the page has the tip for its latest step, or it is over."""

        def coached():
            state = self.await_turn()
            return (
                state["status"] != "live" or self.part("lesson").get_attribute("data-seq") == str(state["seq"])
            ) and state

        return wait_until(coached, "the tip is for this step")

    def follow_the_tips(self):
        """Whether they led to a win. The dice are real, so now and then they do not."""
        while (state := self.await_tip())["status"] == "live":
            button, square = self.page.locator(".lesson-pointed"), self.page.locator(".lesson-pointer__ring")
            if button.count():
                self.press(button)
                if self.part("question-yes").is_visible():
                    self.agree()
            elif square.count():
                self.point_at(square)
                self.confirm()
            else:
                return False
            self.settle(after=state["seq"])
        expect(self.part("result")).to_be_visible()
        return state["result"]["winner"] == "blue"

    def go_on(self, button):
        with self.page.expect_navigation():
            self.press(button)
        return LessonPage(self.page)


@pytest.mark.parametrize("game", GAMES)
def test_a_guest_taps_through_every_lesson_and_on_to_the_campaign(visitor, game, check_accessible, check_fits):
    page = visitor(phone=True)
    page.goto("/lessons/")
    page.locator(f"#{game}").get_by_role("button", name="Start").tap()
    board, taps = LessonPage(page), {}
    board.await_tip()
    check_accessible(page)
    for lesson in lessons_of(game):
        expect(board.part("lesson")).to_contain_text(lesson.goal)
        check_fits(page)
        while not board.follow_the_tips():
            board = board.go_on(board.button("Try again").last)
        taps[lesson.slug] = board.taps
        expect(board.part("result")).to_contain_text(lesson.moral)
        expect(board.part("result-tabs")).to_be_hidden()
        if len(taps) == len(lessons_of(game)):
            check_accessible(page)
        board = board.go_on(board.part("result").locator("button.primary:visible"))
    print(f"Taps in {game}: {taps}")
    assert board.state()["kind"] == "campaign"
    page.goto("/lessons/")
    expect(page.locator(f"#{game}")).to_contain_text(f"{len(taps)} of {len(taps)} solved")
