"""A player who is on another page, in another tab or at another device."""

import re

from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish
from tests.support.site import PASSWORD, wait_until

LIVE = {"kind": "live", "minutes": 10, "increment": 0}


def challenge(host, buy=(), **terms):
    team = host.team("Tin Hats", roster="marines", buy=buy)
    return host.post("matches/", {"team": team["id"], **terms})["id"], team


def take_seat(guest, match):
    team = guest.team("Shamblers", roster="zombies")
    guest.post(f"matches/{match}/join/", {"team": team["id"]})
    return team


def start_against(guest, match):
    take_seat(guest, match)
    guest.post(f"matches/{match}/ready/")


def get_ready(page, match):
    page.goto(f"/play/{match}/")
    page.get_by_role("button", name="I’m ready").click()
    expect(page.get_by_text("You are ready.", exact=True)).to_be_visible()


def test_every_page_announces_a_match_until_its_player_arrives(site, visitor, check_accessible):
    host, guest = site.player(), site.player()
    match, _ = challenge(host, clock=LIVE)
    host.post(f"matches/{match}/ready/")
    page = visitor(host)
    with page.expect_websocket() as opened:
        page.goto("/teams/")
    opened.value.wait_for_event("framereceived")
    start_against(guest, match)
    expect(page.locator(".bulletin")).to_contain_text("Your match against Shamblers has started", timeout=15_000)
    expect(page).to_have_title(re.compile("^Your match has started"))
    check_accessible(page)
    red = ArenaPage(visitor(guest), match)
    expect(red.part("not-arrived")).to_be_visible()

    later = page.context.new_page()
    later.goto("/")
    later.get_by_role("link", name="Go to the match").click()
    expect(ArenaPage(later).part("prompt")).to_contain_text("Your turn")
    expect(page.locator(".bulletin")).to_have_count(0)
    expect(red.part("not-arrived")).to_be_hidden()


def test_a_board_that_opens_by_itself_counts_once_its_player_stirs(site, visitor):
    host, guest = site.player(), site.player()
    match, _ = challenge(host, clock=LIVE)
    page = visitor(host)
    get_ready(page, match)
    start_against(guest, match)
    expect(ArenaPage(page).part("match")).to_have_attribute("data-settled", "true")
    assert guest.get(f"matches/{match}/")["excused"] == ["blue"]
    page.keyboard.press("Shift")
    wait_until(lambda: guest.get(f"matches/{match}/")["excused"] == [], "Blue has arrived")


def test_the_page_before_a_match_shows_the_money_and_gear_that_will_be_played(site, visitor):
    host, guest = site.player(), site.player()
    match, _ = challenge(host, buy=["rifle"])
    theirs = take_seat(guest, match)
    page = visitor(host)
    get_ready(page, match)
    guest.post(f"teams/{theirs['id']}/purchases/", {"weapon": "sniper"})
    expect(page.locator(".seat.red")).to_contain_text("$160")

    for carrier in ("4", "5", "4"):
        page.locator(".carried button").focus()
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.keyboard.press(carrier)
    guest.post(f"matches/{match}/ready/")
    assert host.get(f"matches/{match}/record/")["setup"]["blue"][3]["gear"] == ["rifle"]


def test_honest_dice_check_out_after_a_second_device_and_a_seat_given_up(site, visitor):
    host, leaver, guest = site.player(), site.player(), site.player()
    match, _ = challenge(host, buy=["rifle"])
    first, second, gone = visitor(host), visitor(host), visitor(leaver)
    take_seat(leaver, match)
    get_ready(gone, match)
    gone.get_by_role("button", name="Leave", exact=True).click()
    gone.wait_for_url("**/play/")
    get_ready(first, match)
    first.goto("/")
    second.goto(f"/play/{match}/")
    with second.expect_navigation():
        second.evaluate("document.getElementById('ready').requestSubmit()")
    second.goto("/")
    start_against(guest, match)
    guest.post(f"matches/{match}/resign/")

    for page in (gone, second, first):
        board = ArenaPage(page, match)
        board.verify_dice()
    expect(board.part("verdict")).to_contain_text("one of them this browser's")


def test_a_page_says_when_another_tab_has_signed_out(site, visitor):
    page = visitor(site.player())
    page.goto("/teams/")
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.get_by_role("main").get_by_role("button", name="Sign out").click()
    expect(page.locator(".bulletin")).to_contain_text("You have been signed out", timeout=15_000)
    expect(page.locator(".bulletin a")).to_have_attribute("href", "/accounts/login/?next=%2Fteams%2F")


def test_a_guest_who_signs_up_in_another_tab_chats_and_plays_on(site, visitor):
    host = site.player()
    match, _ = challenge(host, side="red")
    host.post(f"matches/{match}/ready/")
    page = visitor(allow=["status of 403"])
    page.goto(f"/play/{match}/")
    page.get_by_role("button", name="Join as a guest").click()
    page.get_by_role("button", name="Start the match").click()
    blue = ArenaPage(page)
    blue.settle()

    other = page.context.new_page()
    other.goto("/accounts/signup/")
    other.locator("[name=username]").fill(f"was{match}")
    for field in other.locator("[type=password]").all():
        field.fill(PASSWORD)
    with other.expect_navigation():
        other.keyboard.press("Enter")

    blue.button("Chat").click()
    blue.part("chat-text").fill("Still me")
    blue.button("Send").click()
    expect(blue.part("messages")).to_contain_text("Still me")
    assert blue.play({"type": "end"})["turn"] == "red"
    expect(page.locator(".bulletin")).to_have_count(0)


def test_a_declined_rematch_is_no_longer_said_to_wait(site, visitor):
    match = Skirmish(site).finished()
    blue = ArenaPage(visitor(match.blue), match.id)
    blue.button("See the board").click()
    again = match.red.post(f"matches/{match.id}/rematch/")["id"]
    expect(blue.part("rematch-waiting")).to_be_visible()
    match.red.post(f"matches/{again}/leave/")
    expect(blue.part("rematch-waiting")).to_be_hidden()


def test_an_abandoned_match_is_claimed_with_its_button(site, visitor):
    match = Skirmish(site)
    site.shell(f"Match.objects.filter(code={match.id!r}).update(turn_began_ms=1)")
    red = ArenaPage(visitor(match.red), match.id)
    red.button("Claim the win").click()
    expect(red.page.get_by_role("dialog", name="You win!")).to_contain_text("Blue runs out of time")
    expect(red.page.locator(".result__side h3")).to_have_text(["Shamblers", "Tin Hats"])


def test_with_no_clock_a_match_that_its_host_never_came_to_is_called_off_by_its_button(site, visitor):
    host, guest = site.player(), site.player()
    match, _ = challenge(host)
    host.post(f"matches/{match}/ready/")
    start_against(guest, match)
    red = ArenaPage(visitor(guest), match)
    expect(red.part("not-arrived")).to_contain_text("you can call the match off")
    site.shell(f"Match.objects.filter(code={match!r}).update(turn_began_ms=1, revision=99)")
    red.button("Call the match off").click()
    expect(red.part("prompt")).to_contain_text("This match was called off")
    red.page.get_by_role("link", name="Find another match").click()
    expect(red.page.get_by_role("main")).to_contain_text("Called off at no cost")


def test_a_correction_reaches_a_page_that_is_open(site, visitor):
    match = Skirmish(site).finished()
    blue = ArenaPage(visitor(match.blue, phone=True), match.id)
    blue.button("See the board").tap()
    site.shell(
        "from matches.services.corrections import Amendment, correct_and_announce\n"
        f"result = Match.objects.get(code={match.id!r}).result\n"
        "correct_and_announce([(result, Amendment(winner='red'))], None, '')"
    )
    expect(blue.page.get_by_role("dialog", name="You lose")).to_contain_text("corrected to a win for Red")
