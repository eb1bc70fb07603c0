"""An admin designs weapons and gear, and a player buys them and fights with them."""

import re

from playwright.sync_api import expect

from games.rules.geometry import is_around
from tests.e2e.browser.playing import ArenaPage
from tests.e2e.browser.skirmish import ROWS
from tests.e2e.browser.test_at_the_table import says, tap


def press(page, name):
    page.get_by_role("button", name=name).click()


def design(bench, name, kind, cells, effects, check):
    """Fill in the grid's last row, and go on to the draft."""
    bench.get_by_label("New weapon: Name").fill(name)
    bench.get_by_label("New weapon: Kind").select_option(label=kind)
    for heading, value in cells.items():
        bench.get_by_label(f"New weapon: {heading}").fill(str(value))
    press(bench, "Choose New weapon: Effects")
    picker = bench.get_by_role("dialog", name=f"Effects of the {name}")
    expect(picker.get_by_role("checkbox", name="Healing")).to_have_count(1 if kind == "Gear" else 0)
    for effect, numbers in effects.items():
        picker.get_by_role("checkbox", name=effect).check()
        for label, value in numbers.items():
            picker.get_by_role("group", name=effect).get_by_label(label).fill(str(value))
    check(bench)
    press(picker, "Use these")
    press(bench, "See what it does")
    expect(bench.get_by_role("button", name="Publish")).to_be_visible()


def test_a_burning_gun_a_sword_with_a_special_and_a_medkit(own_site, visitor, check_accessible):
    bench = visitor(own_site.admin())
    bench.on("dialog", lambda dialog: dialog.accept())
    fire = {"Sure hit": {}, "Burning": {"Damage a round": 2, "Rounds": 3}, "Knock-back": {}}
    for name, kind, cells, effects in [
        ("Dragon", "Gun", {"Price": 70, "WS": 2, "Range": 9}, fire),
        ("Keen Sword", "Hand weapon", {"Price": 40, "WS": 3, "DC": 2}, {"Accuracy": {"Bonus": 2}}),
        ("Bandages", "Gear", {"Price": 20}, {"Healing": {"HP a round": 1}}),
    ]:
        bench.goto("/workbench/arena/")
        design(bench, name, kind, cells, effects, check_accessible)
        press(bench, "Publish")
        expect(bench.get_by_role("status")).to_contain_text("Published")

    blue, red = own_site.player(), own_site.player()
    teams = blue.team(), red.team("Shamblers", roster="zombies", buy=["bandages"] * 6)
    page = visitor(blue)
    page.goto(f"/teams/{teams[0]['id']}/shop/")
    for name, words in [("Dragon", "Burns 2 HP a round"), ("Keen Sword", "+2 to strike"), ("Bandages", "Heals 1 HP")]:
        press(page, f"Buy {name}")
        expect(page.get_by_role("row", name=f"{name} 1 owned")).to_contain_text(words)
    check_accessible(page)

    yard = blue.post("games/arena/boards/", {"name": "Yard", "layout": {"rows": ROWS}})
    board = ArenaPage(page, blue.start_match(red, teams=teams, options={"map": yard["slug"]}))
    while (state := board.settle())["position"]["phase"] != "shoot":
        if state["legal_actions"]:
            board.play({"type": "end"})
        else:
            red.post(f"matches/{board.match}/actions/", {"seq": state["seq"], "action": {"type": "end"}})
    shot = next(action for action in state["legal_actions"] if action["type"] == "shoot")
    target, before = shot["target"], state["position"]["pieces"][shot["target"]]
    board.choose(shot["piece"])
    page.mouse.move(*board.centre(board.mark(before["at"])))
    expect(board.part("card")).to_contain_text("catches fire: 2 damage a round for 3 rounds")
    check_accessible(page)
    assert board.play(shot)["position"]["pieces"][target]["hp"] == before["hp"] - 2 - 2 + 1
    expect(board.piece(target).locator(".fighter__condition--burn")).to_be_visible()
    expect(board.part("log")).to_contain_text("is patched up: 1 HP back")

    pieces = state["scenery"]["pieces"]
    swordsman = next(piece for piece, counter in pieces.items() if "keen-sword" in counter["gear"])
    position = board.settle()["position"]["pieces"]
    enemies = [position[piece]["at"] for piece in pieces if pieces[piece]["side"] == "red"]
    moves = [action for action in board.state()["legal_actions"] if action.get("piece") == swordsman]
    charge = next(move for move in moves if any(is_around(move["to"], enemy) for enemy in enemies))
    board.choose(swordsman)
    page.mouse.move(*board.centre(board.mark(charge["to"])))
    expect(board.part("card")).to_contain_text("Keen Sword: +2 to strike")
    board.play(charge)
    red.post(f"matches/{board.match}/actions/", {"seq": board.play({"type": "end"})["seq"], "action": {"type": "end"}})
    expect(board.part("log")).to_contain_text(f"{pieces[swordsman]['name']} fights")


def test_the_expansion_prints_a_sheet_to_a_page_and_armour_counts_at_a_table(own_site, visitor, check_fits):
    admin = own_site.admin()
    draft = admin.post("workbench/games/arena/expansions/surplus-store/add/")
    admin.post(f"workbench/drafts/{draft['id']}/publish/")
    page = visitor(admin, phone=True)

    page.goto("/games/arena/print/")
    expect(page.get_by_role("rowheader", name="Medkit")).to_have_count(1)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == page.locator(".sheet").count()

    page.goto("/at-the-table/?game=arena")
    press(page, "Open the sheet")
    tap(page, "r1", "Weapons", "Put down the Sword", "Take the Flak Vest", "Done", "b1", "r1")
    says([page], "John Zombie, who has Armour 1")
    check_fits(page)
    tap(page, "Pistol")
    says([page], "2 damage, as armour stops 1")
