"""Places, crests and the moments of a match. Opened records give the dice, so each moment is sure to come."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import Skirmish

NAME = "<b>Pip</b>"
# Blue takes the flag and shoots its only guard dead.
RAID = {
    "game": "arena",
    "setup": {
        "map": [".b...r.", ".......", "..B.R..", "...#...", "......."],
        "blue": [{"at": [3, 2], "gear": ["pistol"], "nickname": NAME}],
        "red": [{"at": [6, 2], "hp": 1}],
    },
    "dice": [6, 1],
    "actions": [
        {"side": "blue", "type": "move", "piece": "b1", "to": [4, 2]},
        {"side": "blue", "type": "end"},
        {"side": "red", "type": "end"},
        {"side": "blue", "type": "shoot", "piece": "b1", "target": "r1", "gun": "pistol"},
    ],
}
# A tank destroys another and then takes the town.
ASSAULT = {
    "game": "paperfield",
    "setup": {
        "field": [["red-base"], ["plain"], ["town"], ["plain"], ["blue-base"]],
        "first": "blue",
        "blue": [{"id": "b1", "kind": "tank", "at": [0, 15], "nickname": NAME}],
        "red": [{"id": "r1", "kind": "tank", "at": [0, 9]}, {"id": "r2", "kind": "tank", "at": [4, 0]}],
    },
    "dice": [3, 1, 5],
    "actions": [
        {"side": "blue", "type": "roll", "die": "movement"},
        {"side": "blue", "type": "roll", "die": "firing"},
        {"side": "blue", "type": "shoot", "piece": "b1", "to": [0, 9]},
        {"side": "blue", "type": "move", "piece": "b1", "to": [0, 14]},
    ],
}
# Notes all that the board shows, however briefly, and whatever moves or buzzes.
WATCH = """() => {
    const seen = (window.seen = new Set());
    const board = document.querySelector(".board__picture");
    new MutationObserver(() => {
        for (const each of [board, ...board.querySelectorAll("[class^=effect__]")]) {
            for (const name of each.classList) seen.add(name);
            if (each.tagName === "text") seen.add(each.textContent);
        }
    }).observe(board, { subtree: true, childList: true, attributes: true });
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        if (Object.keys(frames).length) seen.add("motion");
        return animate.call(this, frames, timing);
    };
    navigator.vibrate = () => seen.add("buzz");
}"""


def open_record(page, record):
    page.goto("/matches/open/")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps({"format": 1, **record}).encode()}
    page.get_by_label("Match record").set_input_files(file)
    page.get_by_role("button", name="Open the record").click()
    expect(page.locator('[data-part="step"]')).to_have_text("Step 0 of 4")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.parametrize(
    ("record", "words"),
    [(RAID, {"Flag taken!", "Down!"}), (ASSAULT, {"Destroyed!", "In the town!"})],
    ids=["arena", "field"],
)
def test_a_hit_a_kill_and_a_capture_are_felt_with_or_without_motion(visitor, record, words, motion):
    page = visitor(reduced_motion=motion)
    open_record(page, record)
    page.evaluate(WATCH)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator('[data-part="step"]')).to_have_text("Step 4 of 4")

    seen = set(page.evaluate("[...seen]"))
    assert {"effect__blast", "effect__remains", "effect__rays", "board__picture--cheering", *words} <= seen
    assert seen & {"motion", "buzz"} == (set() if motion == "reduce" else {"motion", "buzz"})
    expect(page.locator(".nameplate--full")).to_have_text(NAME)
    expect(page.locator('[data-part="log"]')).to_contain_text(NAME)
    # Nothing but the scraps is left to cover a square.
    expect(page.locator(".effect__words, .effect__blast, .effect__rays, .board__picture--cheering")).to_have_count(0)


def test_sides_keep_their_shapes_when_both_wear_one_crest(site, visitor, check_accessible, check_fits):
    match = Skirmish(site)
    teams = {side: seat["team"]["id"] for side, seat in match.state()["seats"].items()}
    crest = match.blue.get(f"teams/{teams['blue']}/")["crest"]
    assert match.red.request("PATCH", f"teams/{teams['red']}/identity/", {"crest": crest, "motto": "W" * 80}).is_success
    board = ArenaPage(visitor(match.blue, phone=True), match.id)
    board.settle()

    for piece, shape in (("b1", "circle"), ("r1", "rect")):
        expect(board.piece(piece).locator(f"{shape}.fighter__rim")).to_have_count(1)
        expect(board.piece(piece).locator(".team-crest")).to_have_attribute("href", crest["url"])
    expect(board.part("crest-blue")).to_have_css("border-radius", "50%")
    expect(board.part("crest-red")).not_to_have_css("border-radius", "50%")
    expect(board.part("log").locator(".crest-holder.blue img").first).to_have_attribute("src", crest["url"])
    expect(board.part("log-panel")).to_contain_text("W" * 80)
    check_accessible(board.page)
    check_fits(board.page)
