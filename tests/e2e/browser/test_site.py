"""The pages around the board: signing up, the shop, the loadout, the lobby and the seats."""

import re

from playwright.sync_api import expect

from tests.support.site import PASSWORD

BOARD = re.compile(r"/matches/\w+/")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_from_sign_up_through_the_shop_and_lobby_to_a_started_match(site, visitor):
    host = visitor()
    host.goto("/")
    follow(host, "Sign up")
    host.get_by_label("Username").fill("Åsa")
    host.get_by_label("Password").fill(PASSWORD)
    press(host, "Sign up")
    host.wait_for_url("**/play/")
    follow(host, "Teams")
    follow(host, "Make a team")
    host.get_by_label("Team name").fill("<b>Rödluvor</b>")
    press(host, "Make the team")

    host.get_by_role("button", name="Buy Rifle").dblclick(delay=150)
    expect(host.locator("#money")).to_have_text("$260")
    host.get_by_role("button", name="Buy Sword").click()
    expect(host.locator("#money")).to_have_text("$230")
    host.get_by_role("button", name="Buy Ray-gun").press("Enter")
    expect(host.locator("#messages")).to_contain_text("Ray-gun costs $250")

    guest = visitor(phone=True)
    guest.goto("/play/")
    follow(host, "Play with this team")
    expect(host.get_by_label("Orbs", exact=True)).to_be_hidden()
    host.get_by_label("The Pit").check()
    host.get_by_role("radio", name=re.compile("^As printed")).check()
    press(host, "Set up the match")
    expect(host.get_by_text("No round limit", exact=True)).to_be_visible()
    host.get_by_role("button", name="Rifle").press("3")

    guest.get_by_role("link", name="Join : <b>Rödluvor</b>").tap()
    guest.get_by_role("button", name="Join as a guest").tap()
    expect(host.locator(".seat.red")).to_contain_text("Guest")
    expect(host.get_by_role("list", name="Carried by Sticky Waho")).to_contain_text("Rifle")
    press(host, "I’m ready")
    guest.get_by_role("button", name="Start the match").tap()
    for page in (host, guest):
        page.wait_for_url(BOARD)

    match = host.request.get(f"/api/v1{BOARD.search(host.url)[0]}").json()
    blue, red = (seat["seed"] for seat in match["seats"].values())
    assert (match["status"], match["staked"], len(blue), len(red)) == ("live", True, 32, 32)
    assert blue != red


def test_a_newcomer_is_at_the_board_in_two_clicks_and_can_go_back_for_another(visitor):
    page = visitor()
    page.goto("/")
    page.get_by_role("button", name="Invite a friend").first.click()
    expect(page.get_by_label("Invitation link")).to_have_value(re.compile(r"/play/\w{12}/$"))
    page.go_back()
    page.get_by_role("button", name="Play the computer").last.click()
    press(page, "Start the match")
    page.wait_for_url(BOARD)


def test_a_loadout_is_arranged_by_touch_and_remembered(site, visitor):
    player = site.player()
    team = player.team(buy=["rifle", "sword"])["id"]
    page = visitor(player, phone=True)
    page.goto(f"/teams/{team}/loadout/")
    for weapon, place in (("Rifle", "Give to Little Joe"), ("Sword", "Leave in the locker")):
        page.get_by_role("button", name=weapon).tap()
        page.get_by_role("button", name=place).tap()
    page.get_by_role("button", name="Save the loadout").tap()
    page.wait_for_url(f"**/teams/{team}/")
    expect(page.get_by_role("list", name="Carried by Little Joe")).to_contain_text("Rifle")
    expect(page.locator(".fighters")).not_to_contain_text("Sword")


def test_the_theme_follows_the_system_until_it_is_switched(visitor):
    page = visitor(color_scheme="dark")
    page.goto("/rules/")
    body = page.locator("body")
    dark = body.evaluate("body => getComputedStyle(body).backgroundColor")
    press(page, "Switch between light and dark")
    page.reload()
    expect(body).not_to_have_css("background-color", dark)
    press(page, "Switch between light and dark")
    expect(body).to_have_css("background-color", dark)
    page.emulate_media(color_scheme="light")
    expect(body).not_to_have_css("background-color", dark)
