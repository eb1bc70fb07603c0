"""Two people find each other's pages, challenge, decline and block."""

from playwright.sync_api import expect


def challenge(page, name):
    page.get_by_role("link", name="Challenge", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Challenge {name}")
    page.get_by_role("button", name="Send the challenge").click()


def test_a_challenge_is_declined_then_accepted_and_a_block_ends_it(site, visitor, check_accessible, check_fits):
    ada, ben = site.player(), site.player()
    hers, his = visitor(ada), visitor(ben, phone=True)
    hers.goto(f"/teams/{ben.team()['id']}/")
    hers.get_by_role("link", name=ben.username).click()
    check_accessible(hers)
    challenge(hers, ben.username)
    expect(hers.get_by_text("You have challenged")).to_be_visible()

    his.goto(f"/players/{ada.username}/")
    his.get_by_role("link", name="Answer the challenge").click()
    check_fits(his)
    his.get_by_role("button", name="Decline").click()
    expect(hers.get_by_text("This challenge was declined.")).to_be_visible()

    hers.goto(f"/players/{ben.username}/")
    challenge(hers, ben.username)
    expect(hers.get_by_text("You have challenged")).to_be_visible()
    his.goto(hers.url)
    his.get_by_role("button", name="Accept the challenge").click()
    expect(hers.get_by_role("heading", name="Tin Hats", exact=True)).to_be_visible()

    his.locator("#seats").get_by_role("link", name=ada.username).click()
    his.get_by_text("Block this player").click()
    his.get_by_role("button", name=f"Block {ada.username}").click()
    expect(his.get_by_role("button", name="Unblock")).to_be_visible()
    check_accessible(his)
    expect(hers.get_by_text("This challenge was declined.")).to_be_visible()
    hers.goto(f"/players/{ben.username}/")
    challenge(hers, ben.username)
    expect(hers.get_by_role("alert")).to_contain_text(f"{ben.username} is not available for a match.")
