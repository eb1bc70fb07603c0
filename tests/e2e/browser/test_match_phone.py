"""The match's pages on a phone, with the browser's own mobile emulation."""

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage, MatchPage
from tests.e2e.browser.skirmish import Skirmish
from tests.support.site import wait_until


@pytest.fixture
def phone(visitor):
    return lambda player: visitor(player, phone=True)


def test_a_paperfield_match_is_no_wider_than_the_phone(site, phone, check_fits):
    blue, red = site.player(), site.player()
    match = blue.start_match(red, teams=(blue.team("W" * 60, "paperfield"), red.team("M" * 60, "paperfield")))
    board = MatchPage(phone(blue), match)
    board.settle()
    check_fits(board.page)
    red.post(f"matches/{match}/resign/")
    expect(board.part("result")).to_be_visible()
    check_fits(board.page)
    assert board.part("result").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


def test_a_second_tap_on_a_card_does_not_end_the_phase(site, phone):
    match = Skirmish(site).skip_to("blue", "move")
    blue = ArenaPage(phone(match.blue), match.id)
    before = blue.settle()
    blue.choose("b3")
    blue.point_at(blue.piece("b1"))
    # The page times the second tap itself, so that a busy machine cannot make it late.
    blue.page.evaluate("""() => addEventListener("click", () => setTimeout(() => {
        const { x, y, width, height } = document.querySelector('[data-key="End movement"]').getBoundingClientRect();
        window.tapped = document.elementFromPoint(x + width / 2, y + height / 2).tagName;
    }, 500), { once: true })""")
    blue.part("card").get_by_role("button", name="Instead").tap()
    assert blue.settle(after=before["seq"])["turn"] == "blue"
    assert wait_until(lambda: blue.page.evaluate("window.tapped"), "the second tap has landed") != "BUTTON"
    assert blue.play({"type": "end"})["turn"] == "red"


def test_an_unread_message_shows_above_the_fold(site, phone):
    match = Skirmish(site)
    blue = ArenaPage(phone(match.blue), match.id)
    expect(blue.part("presence-red")).to_have_text("away")
    match.red.post(f"matches/{match.id}/chat/", {"text": "Good luck"})
    expect(blue.button("1 new message")).to_be_in_viewport()
    blue.button("1 new message").tap()
    expect(blue.part("messages").get_by_text("Good luck")).to_be_in_viewport()
    expect(blue.part("unread-above")).to_be_hidden()


def test_looking_back_keeps_the_turn_the_clocks_and_the_result_in_sight(site, phone):
    match = Skirmish(site, clock={"kind": "live", "minutes": 30}).skip_to("red", "move")
    blue = ArenaPage(phone(match.blue), match.id)
    blue.settle()
    blue.part("log").get_by_text("Red deploys.").tap()
    match.act("end")
    expect(blue.part("meanwhile")).to_contain_text("Your turn")
    for name in ("meanwhile", "clock-blue", "clock-red"):
        expect(blue.part(name)).to_be_in_viewport()
    match.red.post(f"matches/{match.id}/resign/")
    expect(blue.page.get_by_role("dialog", name="You win!")).to_be_visible()


def test_a_refused_loadout_is_explained_in_sight(site, phone):
    player = site.player()
    team = player.team(buy=["cudgel"] * 6)
    match = player.post("matches/", {"team": team["id"]})["id"]
    page = phone(player)
    page.goto(f"/play/{match}/")
    page.evaluate("document.querySelectorAll('[name^=item-]').forEach((field) => { field.value = 1 })")
    page.get_by_role("button", name="I’m ready").tap()
    expect(page.locator(".loadout .note.error")).to_be_in_viewport()
