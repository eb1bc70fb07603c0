"""The site's owner, a player who reports, and the player who is reported, each in their own browser."""

import pytest
from playwright.sync_api import expect

from tests.support.pictures import picture_file
from tests.support.site import PASSWORD, Site


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """The settings are the whole site's, so these tests have one of their own."""
    with Site(tmp_path_factory.mktemp("club")) as site:
        site.owner = site.admin()
        yield site


def test_a_reported_message_leaves_the_open_match_when_the_owner_hides_it(club, visitor):
    polite, rude = club.player("polite"), club.player("rude")
    match = polite.start_match(rude)
    polite.post(f"matches/{match}/chat/", {"text": "Good luck"})
    rude.post(f"matches/{match}/chat/", {"text": "Buy cheap dice"})
    board, desk = visitor(polite), visitor(club.owner)
    desk.goto("/")
    board.goto(f"/matches/{match}/")
    board.get_by_role("button", name="Chat").click()
    expect(board.locator('[data-part="messages"]')).to_contain_text("Buy cheap dice")
    with board.context.expect_page() as opened:
        board.get_by_role("link", name="Report a message").click()
    form = opened.value
    form.get_by_role("listitem").filter(has_text="Buy cheap dice").get_by_role("link").click()
    form.get_by_label("What is wrong with it?").fill("An advert")
    form.get_by_role("button", name="Send the report").click()
    expect(form.get_by_role("status")).to_contain_text("Thank you")
    form.close()

    desk.get_by_role("link", name="Open the queue").click()
    expect(desk.get_by_role("list", name="What was said")).to_contain_text("Good luck")
    desk.get_by_role("button", name="Hide it").click()
    expect(desk.get_by_role("heading", name="No reports are waiting")).to_be_visible()
    expect(board.locator('[data-part="messages"]')).to_have_text("polite Good luck")

    home = visitor(rude, phone=True)
    home.goto("/")
    expect(home.locator("#todo")).to_contain_text("has hidden one of your chat messages")
    home.get_by_role("button", name="Got it").tap()
    expect(home.locator("#todo")).not_to_contain_text("has hidden")


def test_the_owner_names_the_site_and_lets_people_in_by_invitation(club, visitor, check_fits, request):
    request.addfinalizer(lambda: club.owner.request("PATCH", "site/", {"signup": "open"}))
    desk, newcomer = visitor(club.owner), visitor(site=club, phone=True, allow=["status of 403"])
    name = "The Thursday Night Paper Wargames Club"
    desk.goto("/site/settings/")
    desk.get_by_label("Name").fill(name)
    desk.get_by_label("Logo").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": picture_file()})
    desk.get_by_text("By invitation").click()
    desk.get_by_role("button", name="Save the settings").click()
    expect(desk.locator(".wordmark")).to_have_text(name)
    check_fits(desk)
    desk.get_by_role("link", name="Invitations").click()
    desk.get_by_role("button", name="Make a link").click()

    newcomer.goto("/accounts/signup/")
    expect(newcomer.get_by_role("heading", name="By invitation only")).to_be_visible()
    check_fits(newcomer)
    newcomer.goto(desk.get_by_label("Link to sign up").input_value())
    newcomer.get_by_label("Username").fill("invited")
    newcomer.get_by_label("Password").fill(PASSWORD)
    newcomer.get_by_role("button", name="Sign up").tap()
    expect(newcomer.get_by_role("link", name="Your account: invited")).to_be_visible()
