"""A ten-member league between its games: what each member owes, and arranging it."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

NAMES = ("Ravens", "Otters", "Stoats", "Moles", "Voles", "Hares", "Herons", "Newts", "Pikes", "Wolves")
SOON = (datetime.now(UTC) + timedelta(days=2)).date()


def press(scope, name, role="button"):
    scope.get_by_role(role, name=name).first.click()


def count(page):
    return page.locator("#todo-count")


def row(page, text):
    return page.locator(".todo-row", has_text=text)


@pytest.fixture
def look(check_accessible, check_fits):
    def check(page):
        check_accessible(page)
        check_fits(page)

    return check


@pytest.fixture
def club(site):
    """Nine teams are in, and Wolves, who will meet Ravens first, waits for approval."""
    organiser, members = site.player(), {name: site.player() for name in NAMES}
    terms = {"name": "Tuesday Club", "game": "arena", "format": "round_robin", "approve_entries": True}
    league = organiser.post("leagues/", terms)
    route = f"leagues/{league['id']}/"
    entries = {name: member.post(f"{route}entries/", {"name": name})["id"] for name, member in members.items()}
    for name in NAMES[:-1]:
        organiser.post(f"{route}entries/{entries[name]}/approve/")
    return SimpleNamespace(organiser=organiser, members=members, route=route, entries=entries)


def test_a_round_is_arranged_played_and_settled_with_no_chasing_by_hand(club, visitor, look):
    desk = visitor(club.organiser)
    ravens = visitor(club.members["Ravens"], timezone_id="Europe/Berlin")
    wolves = visitor(club.members["Wolves"], phone=True, timezone_id="Asia/Tokyo", color_scheme="dark")
    stranger = visitor()
    for page in (desk, ravens, wolves):
        page.goto("/")
    stranger.goto(f"/{club.route}")
    expect(ravens.get_by_role("heading", name="Nothing is waiting for you")).to_be_visible()
    expect(count(desk)).to_have_text("1")
    press(row(desk, "asks to enter Wolves"), "Approve")
    expect(desk.get_by_role("heading", name="Nothing is waiting for you")).to_be_visible()
    expect(stranger.locator(".standings tbody tr")).to_have_count(10)

    # The draw reaches pages that nobody reloads.
    club.organiser.post(f"{club.route}start/", {"first_deadline": f"{SOON + timedelta(days=3)}T23:00"})
    expect(count(wolves)).to_have_text("1")
    press(row(ravens, "Play Wolves"), "Arrange", "link")
    ravens.get_by_label("Propose a time").fill(f"{SOON}T12:00")
    press(ravens, "Propose")
    ravens.get_by_label("Add a comment").fill("Lunchtime here. <b>Bring dice</b>")
    at = datetime.fromisoformat(ravens.locator("#times time").get_attribute("datetime"))
    expect(ravens.locator("#times time")).to_contain_text("12:00")
    expect(row(wolves, "Ravens proposes a time")).to_contain_text(f"{at.hour + 9}:00 GMT+9")
    expect(count(wolves)).to_have_text("2")
    look(wolves)
    press(row(wolves, "Ravens proposes a time"), "Accept")
    expect(row(wolves, "Play Ravens")).to_contain_text("Agreed for")
    expect(ravens.locator("#times .note")).to_contain_text("12:00")
    feed = httpx.get(club.organiser.get(club.route)["calendar"], trust_env=False).text
    assert f"DTSTART:{at:%Y%m%dT%H%M%S}Z" in feed

    # The half-written comment has outlived that change to its page.
    press(row(wolves, "Play Ravens"), "Arrange", "link")
    press(ravens, "Post")
    expect(wolves.locator(".comments")).to_contain_text("Lunchtime here. <b>Bring dice</b>")
    look(ravens)

    ravens.get_by_label("Ravens won").check()
    ravens.get_by_label("Kills by Ravens").fill("4")
    press(ravens, "Report the result")
    expect(wolves.get_by_role("button", name="Confirm")).to_be_visible()
    look(wolves)
    press(wolves, "That is wrong", "link")
    wolves.get_by_label("A draw").check()
    wolves.get_by_label("What is wrong?").fill("The last flag was not home")
    look(wolves)
    press(wolves, "Dispute the report")
    expect(row(desk, "Wolves disputes")).to_contain_text("The last flag was not home")
    look(desk)
    press(desk, "Side with Wolves")
    expect(stranger.locator(".standings .points").first).to_have_text("1")
    expect(wolves.get_by_text("Ravens drew with Wolves (kills 4–0).")).to_be_visible()
    expect(count(wolves)).to_be_hidden()

    # A report is confirmed from Home, and the organiser nudges the rest.
    otters = visitor(club.members["Otters"])
    otters.goto("/")
    game = {"blue": club.entries["Otters"], "red": club.entries["Pikes"], "winner": "red"}
    club.members["Pikes"].post(f"{club.route}reports/", game)
    desk.goto(f"/{club.route}desk/")
    press(desk, "Nudge everyone who is late")
    expect(desk.get_by_text("Nudged Otters, Stoats, Newts")).to_be_visible()
    look(desk)
    press(row(otters, "Pikes reports that Pikes beat Otters"), "Confirm")
    expect(otters.get_by_role("heading", name="Nothing is waiting for you")).to_be_visible()
    look(otters)
    assert [item["nudged"] for item in club.members["Newts"].get("account/todo/")["results"]] == [True]

    press(desk, "Write an announcement", "link")
    desk.get_by_label("Announcement", exact=True).fill("Finals night is **Friday**. Read [the rules](/rules/) first.")
    press(desk, "Announce it")
    look(desk)
    expect(stranger.locator(".pinned").get_by_role("link", name="the rules")).to_have_attribute("href", "/rules/")
    look(stranger)

    desk.goto(f"/{club.route}desk/deadlines/")
    choice = desk.get_by_role("combobox", name="Map of Round 2")
    choice.select_option(index=2)
    board = choice.locator("option").nth(2).inner_text()
    press(desk, "Set the map of Round 2")
    look(desk)
    ravens.goto(f"/{club.route}fixtures/")
    expect(ravens.locator("#round-2 h2")).to_contain_text(f"on {board}")
    look(ravens)


def test_the_count_follows_turns_on_every_page_but_that_of_their_own_match(site, visitor):
    blue, red = site.player(), site.player()
    match = blue.start_match(red)
    elsewhere, board = visitor(red), visitor(red)
    elsewhere.goto("/rules/")
    board.goto(f"/matches/{match}/")
    blue.post(f"matches/{match}/actions/", {"seq": 0, "action": {"type": "end"}})
    # Sooner than the sweep would find it.
    expect(count(elsewhere)).to_have_text("1", timeout=15_000)
    red.start_match(blue)
    expect(count(elsewhere)).to_have_text("2")
    expect(count(board)).to_have_text("1")


def test_the_lobby_asks_nothing_until_it_is_told_and_catches_up_after_being_offline(own_site, visitor):
    host, page = own_site.player(), visitor(site=own_site)
    page.clock.install()
    with page.expect_response(lambda response: response.status == 204):
        page.goto("/play/")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(12_000)
    page.wait_for_timeout(200)
    assert asked == []
    host.post("matches/", {"team": host.team("Early Birds")["id"]})
    expect(page.get_by_text("Early Birds").first).to_be_visible()
    page.context.set_offline(True)
    host.post("matches/", {"team": host.team("Night Owls")["id"]})
    page.context.set_offline(False)
    expect(page.get_by_text("Night Owls").first).to_be_visible()
