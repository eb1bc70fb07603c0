"""Looking back through a match, taking its record away, and checking its dice."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish


@pytest.fixture(scope="module")
def finished(site):
    return Skirmish(site).finished()


def test_a_match_is_stepped_through_and_a_moment_linked_to(finished, visitor):
    watcher = ArenaPage(visitor(), finished.id)
    expect(watcher.page.get_by_role("dialog", name="Blue wins")).to_be_visible()
    watcher.button("See the board").click()
    watcher.button("First step").click()
    expect(watcher.part("log")).to_have_text("Blue deploys.")
    watcher.button("Step forward").click()
    watcher.page.keyboard.press("ArrowRight")
    expect(watcher.part("step")).to_have_text("Step 2 of 6")
    watcher.page.get_by_role("slider", name="Step").fill("4")
    watcher.button("Link to here").click()

    friend = visitor()
    friend.goto(watcher.page.get_by_label("Anyone with this link").input_value())
    expect(friend.locator('[aria-current="step"]')).to_have_text("Blue shoots")
    expect(friend.locator(".log")).not_to_contain_text("fires")
    friend.get_by_role("button", name="Play", exact=True).click()
    expect(friend.locator(".log")).to_contain_text(re.compile("fires the Bazooka.*Red resigns"))


def test_looking_back_in_a_live_match_offers_no_moves_until_the_player_returns(site, visitor):
    match = Skirmish(site).skip_to("red", "move")
    blue = ArenaPage(visitor(match.blue), match.id)
    blue.settle()
    blue.part("log").get_by_text("Red deploys.").click()
    match.act("end")
    expect(blue.part("step")).to_have_text("Step 1 of 4")
    expect(blue.page.locator(".piece--ready")).to_have_count(0)
    blue.button("Back to the game").click()
    expect(blue.button("End shooting")).to_be_visible()


def test_a_downloaded_record_opens_and_its_dice_verify_without_web_crypto(finished, visitor, check_accessible):
    page = visitor()
    page.add_init_script("delete Crypto.prototype.subtle")
    watcher = ArenaPage(page, finished.id)
    watcher.button("See the board").click()
    with page.expect_download() as download:
        watcher.menu("Download the record")

    page.goto("/matches/open/")
    check_accessible(page)
    page.get_by_label("Match record").set_input_files(download.value.path())
    watcher.button("Open the record").click()
    expect(watcher.part("step")).to_have_text("Step 0 of 6")
    watcher.button("Last step").click()
    expect(watcher.part("log")).to_contain_text("Red resigns")
    check_accessible(page)
    watcher.button("Result").click()
    watcher.verify_dice()
    expect(watcher.part("verdict")).to_contain_text("which this browser did not see")
    dice = json.loads(download.value.path().read_text())["dice"]
    assert sum(map(int, watcher.part("luck").locator("b").all_text_contents())) == len(dice)


@pytest.mark.parametrize(
    ("notes", "reason"),
    [
        ({"commitment": "0" * 64}, "the secret does not match the commitment that this browser saw"),
        ({"seed": "edge"}, "the seed that this browser sent was not used"),
    ],
)
def test_the_dice_check_fails_on_a_proof_unlike_what_this_browser_saw(finished, visitor, notes, reason):
    page = visitor()
    page.add_init_script(f"localStorage['paperworlds:matches'] = JSON.stringify({json.dumps([[finished.id, notes]])})")
    watcher = ArenaPage(page, finished.id)
    watcher.show_numbers()
    watcher.button("Verify the dice").click()
    expect(watcher.part("verdict")).to_have_text(f"The check fails: {reason}.")


def test_the_dice_check_names_a_roll_that_the_secret_did_not_give(finished, visitor):
    def with_a_loaded_die(route):
        answer = route.fetch().json()
        for frame in answer["frames"]:
            for event in frame["events"]:
                if event["type"] == "shot":
                    event["rolls"][1]["face"] = event["rolls"][1]["face"] % 6 + 1
        route.fulfill(json=answer)

    page = visitor()
    page.route("**/frames/*", with_a_loaded_die)
    watcher = ArenaPage(page, finished.id)
    watcher.show_numbers()
    watcher.button("Verify the dice").click()
    expect(watcher.part("verdict")).to_contain_text("The check fails: roll 2 showed")


def test_a_long_match_opens_with_its_latest_steps_and_fetches_the_rest_when_asked(site, visitor):
    match = Skirmish(site, round_limit=None)
    with match.blue.socket(match.id) as blue, match.red.socket(match.id) as red:
        state = blue.receive("state")
        for seq in range(110):
            {"blue": blue, "red": red}[state["turn"]].send("action", seq=seq, action={"type": "end"})
            state = blue.receive("state", seq=seq + 1)
    page, asked = visitor(), []
    page.on("request", lambda request: asked.extend(re.findall(r"frames/\?since=(\d+)", request.url)))
    watcher = ArenaPage(page, match.id)
    watcher.settle()
    assert asked == ["10"]
    watcher.menu("Replay the match")
    expect(watcher.part("step")).to_have_text("Step 0 of 110")
    expect(watcher.part("log")).to_have_text("Blue deploys.")
