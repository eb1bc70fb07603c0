from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage


def test_a_newcomer_on_a_phone_fights_loses_shops_and_fights_again(visitor, check_fits):
    page = visitor(phone=True)
    page.goto("/")
    play = page.get_by_role("button", name="Play the campaign").first
    expect(play).to_be_in_viewport(ratio=1)
    play.tap()
    board = ArenaPage(page)
    board.await_turn()
    expect(page.locator(".bout-banner")).to_be_visible()
    board.play({"type": "end"})
    expect(page.locator(".bout-banner")).to_be_hidden()
    board.await_turn()
    board.menu("Resign")
    board.agree()
    expect(board.part("result")).to_be_visible()
    expect(board.part("result")).to_contain_text("You keep your place on the ladder, and your weapons.")
    expect(board.part("rematch")).to_be_hidden()
    board.press(page.get_by_role("link", name="The ladder"))
    page.get_by_role("link", name="Shop with $0").tap()
    expect(page.get_by_role("link", name="Next: Grandad Mould")).to_be_visible()
    expect(page.get_by_role("button", name="Buy Pistol")).to_be_in_viewport(ratio=1)
    check_fits(page)
    page.get_by_role("button", name="Fight Grandad Mould").tap()
    assert ArenaPage(page).match != board.match
