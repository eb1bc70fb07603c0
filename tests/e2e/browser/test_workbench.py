"""An admin at the workbench, while others play."""

from playwright.sync_api import expect

from tests.e2e.browser.playing import MatchPage
from tests.support.site import wait_until

# The lab's process yields to everything else, other tests included.
LAB_PATIENCE = 400


def open_bench(visitor, admin, address, **options):
    page = visitor(admin, **options)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def expect_rifle(page, match, figures):
    """Point at the counter that carries it, as a player would."""
    board = MatchPage(page, match)
    pieces = board.settle()["scenery"]["pieces"]
    carrier = next(piece for piece, counter in pieces.items() if "rifle" in counter["gear"])
    page.mouse.move(*board.centre(board.piece(carrier)))
    expect(board.part("card")).to_contain_text(f"Rifle: {figures}")


def test_a_weapon_edited_during_a_match_changes_only_in_the_next(own_site, visitor, check_accessible):
    blue, red = own_site.player(), own_site.player()
    teams = blue.team(buy=["rifle"]), red.team("Shamblers")
    first = blue.start_match(red, teams=teams)
    player = visitor(blue)
    expect_rifle(player, first, "WS 4, range 6")

    bench = open_bench(visitor, own_site.admin(), "/workbench/")
    bench.get_by_role("link", name="Edit the tables").first.click()
    bench.get_by_label("Rifle: WS").fill("3")
    bench.get_by_label("Rifle: Range").fill("0")
    press(bench, "See what it does")
    expect(bench.get_by_label("Rifle: Range")).to_have_accessible_description(
        "Rifle: Range. A gun needs a range of at least 1."
    )
    check_accessible(bench)
    bench.get_by_label("Rifle: Range").fill("5")
    press(bench, "See what it does")
    expect(bench.get_by_role("row", name="Rifle")).to_contain_text("2.05 →becomes 1.54")
    press(bench, "Publish")
    expect(bench.get_by_role("status")).to_contain_text("Published")
    check_accessible(bench)

    # A restart leaves the match nothing to go by but what it saved.
    own_site.kill()
    own_site.start()
    expect_rifle(player, first, "WS 4, range 6")
    red.post(f"matches/{first}/resign/")
    expect_rifle(player, blue.start_match(red, teams=teams), "WS 3, range 5")


def test_a_lab_run_outlives_the_server_and_can_be_cancelled(own_site, visitor, check_accessible):
    admin = own_site.admin()
    draft = admin.post("workbench/drafts/", {"game": "arena", "edits": {"weapons": {"ray-gun": {"price": 10}}}})
    bench = open_bench(visitor, admin, f"/workbench/drafts/{draft['id']}/", allow=["htmx:"])
    bench.get_by_text("Change what is played").click()
    bench.get_by_label("Round limit").fill("1")
    bench.get_by_label("Size of each contest").select_option("1000")
    bench.get_by_label("Play every contest").check()
    press(bench, "Try it in the lab")
    expect(bench.get_by_role("progressbar")).to_be_visible()

    def played():
        return admin.get("workbench/runs/")["results"][0]["played"]

    before = wait_until(played, "the lab has played a game", LAB_PATIENCE)
    own_site.kill()
    own_site.start()
    saved = played()
    assert saved >= before
    progress = bench.get_by_role("progressbar")
    wait_until(lambda: int(progress.get_attribute("value")) > saved, "the page shows more games", LAB_PATIENCE)
    press(bench, "Cancel")
    expect(bench.get_by_text("A run that stops early gets no verdict")).to_be_visible()
    check_accessible(bench)


def test_an_added_roster_and_unit_can_be_told_apart_on_the_board(own_site, visitor, check_accessible):
    admin, rival = own_site.admin(), own_site.player()
    added = {
        "arena": {"New roster: Name": "Robots"},
        "paperfield": {"New unit: Name": "Mortar", "New unit: Reach": "11", "New unit: Strength": "2"},
    }
    for game, cells in added.items():
        page = open_bench(visitor, admin, f"/workbench/{game}/")
        for label, value in cells.items():
            page.get_by_label(label).fill(value)
        check_accessible(page)
        press(page, "See what it does")
        press(page, "Publish")
        expect(page.get_by_text("Published. Matches already")).to_be_visible()

    board = MatchPage(page, admin.start_match(rival, teams=(admin.team(roster="robots"), rival.team())))
    board.settle()
    faces = page.locator(".piece .fighter--blue .fighter__face").evaluate_all("all => all.map((e) => e.href.baseVal)")
    assert len(set(faces)) == 6

    layout = {"lands": [["red-base"], ["plain"], ["town"], ["plain"], ["blue-base"]], "force": {"mortar": 1, "tank": 1}}
    field = admin.post("games/paperfield/boards/", {"name": "Mortar Alley", "layout": layout})["slug"]
    board = MatchPage(page, admin.start_match(rival, "paperfield", options={"field": field}))
    board.settle()
    expect(board.piece("b2").locator("text")).to_have_text(["M", "11", "3"])  # Its base gives it cover.
    expect(board.piece("b1").locator("text")).to_have_text(["6", "6"])
