"""Buttons that are pressed while their page's scripts are still on the way."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish


@contextmanager
def still_loading(page, address, script):
    """Opens a page, and keeps one of its scripts from it until the block ends."""
    held = []
    page.route(script, lambda route: held.append(route), times=1)
    page.goto(address, wait_until="commit")
    while not held or page.evaluate("document.readyState") == "loading":
        page.wait_for_timeout(50)
    yield
    held[0].continue_()


def press(page, name):
    """With the mouse itself, because a locator's click waits for the page to start."""
    button = page.get_by_role("button", name=name, exact=True)
    middle = """([button]) => {
        button.scrollIntoView({ block: "center" });
        const { x, y, width, height } = button.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    }"""
    page.mouse.click(*button.evaluate_all(middle))


def test_the_last_press_before_the_games_skin_arrives_is_answered_once(site, visitor):
    match = Skirmish(site)
    page = visitor(match.blue)
    with still_loading(page, f"/matches/{match.id}/", "**/skin.js"):
        for name in ("Danger", "More", "More"):
            press(page, name)
    blue = ArenaPage(page)
    blue.settle()
    expect(blue.part("menu")).to_be_visible()
    expect(blue.button("Danger")).to_have_attribute("aria-pressed", "false")


def test_a_form_still_asks_its_question(site, visitor):
    player = site.player()
    page = visitor(player)
    with page.expect_event("dialog") as asked, still_loading(page, "/accounts/", "**/site/controls.js"):
        press(page, "Renew the token")
    assert "Renew it?" in asked.value.message
    asked.value.dismiss()
    assert player.request("GET", "teams/").status_code == 200


def test_a_script_that_never_arrives_does_not_disable_the_buttons(site, visitor):
    page = visitor()
    page.route("**/site/changes.js", lambda route: route.abort())
    page.goto("/")
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
