import pytest
from playwright.sync_api import expect

from tests.e2e.browser.paperfield_page import KeyboardPage, PaperfieldPage, first_legal
from tests.e2e.browser.playing import whoever_is_to_act
from tests.support.site import Site

LANE = [["red-base"], ["plain"], ["town"], ["plain"], ["blue-base"]]
# The bases face each other down an open column.
MEADOW = [["red-base", "plain", "plain"], ["plain", "town", "plain"], ["blue-base", "plain", "plain"]]
LOADED_DICE = {"construction": ["build"] * 6, "movement": [2] * 6, "firing": [2] * 6, "damage": [5, 5, 5, 6, 6, 6]}


def save_field(player, lands, **force):
    return player.post("games/paperfield/boards/", {"name": "Test", "layout": {"lands": lands, "force": force}})["slug"]


def march(state):
    """Whatever the dice, head for the town, and never build or fire."""
    legal, pieces = state["legal_actions"], state["position"]["pieces"]

    def rows_to_go(box):
        return max(10 - box[1], box[1] - 14, 0)

    def gain(move):
        return rows_to_go(pieces[move["piece"]]["at"]) - rows_to_go(move["to"])

    if any(action["type"] == "build" for action in legal):
        return first_legal(state, "roll", die="movement")
    advances = [action for action in legal if action["type"] == "move" and gain(action) > 0]
    return max(advances, key=gain) if advances else first_legal(state, "end")


def test_two_browsers_play_to_a_conquest(site, visitor, check_accessible):
    players = {"blue": site.player(), "red": site.player()}
    options = {"field": save_field(players["blue"], LANE, tank=3), "round_limit": None}
    match = players["blue"].start_match(players["red"], "paperfield", options=options)
    pages = {side: PaperfieldPage(visitor(player), match) for side, player in players.items()}
    for own, other, side in (("b1", "r1", "blue"), ("r1", "b1", "red")):
        page = pages[side]
        state = page.settle()
        assert page.centre(page.piece(own))[1] > page.centre(page.piece(other))[1], "Each side sits nearest."

    while state["status"] == "live":
        page, state = whoever_is_to_act(pages.values())
        state = page.play(march(state))

    assert state["result"]["reason"] == "conquest"
    for page in pages.values():
        expect(page.part("result-text")).to_contain_text(state["result"]["text"])
        expect(page.part("status")).to_contain_text(f"{state['result']['winner'].title()} 2 of 2 in the town")
    check_accessible(page.page)


def test_a_guest_finishes_a_game_against_the_computer_and_verifies_the_dice(site, visitor):
    page = visitor()
    page.goto(f"/games/paperfield/boards/{save_field(site.player(), LANE, tank=2, artillery=1)}/")
    page.get_by_role("link", name="Play on this field").click()
    page.locator("[name=opponent][value=computer]").check()
    page.get_by_text("Set the house rules one by one").click()
    page.get_by_label("Round limit", exact=True).fill("12")
    page.get_by_role("button", name="Set up the match").click()
    page.get_by_role("button", name="Start the match").click()

    guest = PaperfieldPage(page)
    guest.do("end")
    while guest.await_turn()["status"] == "live":
        guest.play(guest.plan()[0])
    guest.verify_dice()


@pytest.fixture(scope="module")
def loaded_site(tmp_path_factory):
    """Here every turn builds, every shot destroys, and rocket trucks reach across the field."""
    with Site(tmp_path_factory.mktemp("loaded")) as site:
        admin = site.admin()
        edits = {f"dice/{die}": {"faces": faces} for die, faces in LOADED_DICE.items()}
        for row, values in (edits | {"units/rocket-truck": {"reach": 20}}).items():
            assert admin.request("PATCH", f"games/paperfield/tables/{row}/", values).is_success
        yield site


def play_by_api(player, match, *steps):
    for kind, wanted in steps:
        state = player.get(f"matches/{match}/")
        player.post(f"matches/{match}/actions/", {"seq": state["seq"], "action": first_legal(state, kind, **wanted)})


END, FIRE, SHOOT = ("end", {}), ("roll", {"die": "firing"}), ("shoot", {})


@pytest.mark.parametrize(
    ("hands", "device"),
    [(PaperfieldPage, {"color_scheme": "dark"}), (PaperfieldPage, {"phone": True}), (KeyboardPage, {})],
    ids=["mouse", "finger", "keyboard"],
)
def test_a_battle_of_rebuilding_moving_and_firing(loaded_site, visitor, check_accessible, hands, device):
    us, them = loaded_site.player(), loaded_site.player()
    match = us.start_match(them, "paperfield", options={"field": save_field(us, MEADOW, **{"rocket-truck": 3})})
    blue = hands(visitor(us, **device), match)
    red_starts = blue.state()["position"]["first"] == "red"
    if red_starts:
        play_by_api(them, match, END)
    expect(blue.part("hint-text")).to_contain_text("Get 2 of your units into the town")
    blue.button("No more hints").press("Enter")
    assert blue.do("place", piece="b1", to=[0, 11])["position"]["pieces"]["b1"]["at"] == [0, 11]
    blue.do("end")
    if not red_starts:
        play_by_api(them, match, END)
        blue.do("roll", die="movement")
        blue.do("end")

    play_by_api(them, match, FIRE, SHOOT, SHOOT, END)
    blue.await_turn()
    expect(blue.part("roster-blue").locator(".force__deposit [role=img]")).to_have_count(2)
    blue.tool("bridge").press("Enter")
    expect(blue.part("toast")).to_contain_text("no open river")
    check_accessible(blue.page)
    assert len(blue.do("build", what="unit")["position"]["deposit"]["blue"]) == 1
    # The page does not roll on by itself, so a misplaced build can be taken back.
    built = blue.settle()
    assert built["can_undo"]
    blue.press(blue.button("Undo"))
    assert len(blue.settle(after=built["seq"])["position"]["deposit"]["blue"]) == 2
    blue.do("build", what="unit")
    blue.do("roll", die="movement")
    expect(blue.page.locator(".spoke[aria-current=step]")).to_contain_text("2 steps left")
    blue.do("move")
    blue.do("roll", die="firing")
    expect(blue.page.locator(".mark__badge")).to_have_text(["100%"] * 3)
    check_accessible(blue.page)
    blue.do("shoot")
    blue.do("shoot")
    expect(blue.page.locator('.piece[data-id^="wreck-r"]')).to_have_count(2)
    blue.do("end")

    play_by_api(them, match, END)
    assert "tent" in blue.do("build", what="tent")["position"]["structures"].values()
    blue.do("roll", die="movement")
    if blue.do("roll", die="firing")["status"] == "live":
        blue.do("shoot")
    expect(blue.part("result-heading")).to_be_visible()
    assert blue.state()["result"]["winner"] == "blue"


def test_a_box_that_cannot_be_built_on_says_why(loaded_site, visitor):
    us, them = loaded_site.player(), loaded_site.player()
    match = us.start_match(them, "paperfield")
    first, second = (us, them) if us.get(f"matches/{match}/")["position"]["first"] == "blue" else (them, us)
    for player in (first, second):
        play_by_api(player, match, END)
    page = PaperfieldPage(visitor(first), match)
    seq = page.await_turn()["seq"]
    page.point_at(page.page.locator(".field__church").first)
    expect(page.part("toast")).to_contain_text("A tent goes in a plain")
    assert page.state()["seq"] == seq
