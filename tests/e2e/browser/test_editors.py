import json

import pytest
from playwright.sync_api import expect


def rows(page):
    return json.loads(page.locator("[name=tiles]").input_value())


def spot(page, x, y):
    """The middle of a tile, on the screen."""
    ground = page.locator(".easel-ground")
    ground.scroll_into_view_if_needed()
    box = ground.bounding_box()
    size = box["width"] / len(rows(page)[0])
    return box["x"] + (x + 0.5) * size, box["y"] + (y + 0.5) * size


def test_a_map_is_painted_with_mirroring_mended_and_saved(site, visitor, check_accessible):
    page = visitor(site.player())
    page.goto("/games/arena/editor/")
    page.mouse.move(*spot(page, 4, 0))
    page.mouse.down()
    page.mouse.move(*spot(page, 4, 10))
    page.mouse.up()
    assert all(row[4] == row[10] == "#" for row in rows(page))
    expect(page.locator("#verdict")).to_contain_text("Walls cut")
    check_accessible(page)

    page.get_by_label("Name").fill("Two Gates")
    with page.expect_navigation():
        page.get_by_role("button", name="Save the map").click()
    expect(page.locator("#verdict")).to_contain_text("Walls cut")
    page.mouse.click(*spot(page, 4, 2), button="right")
    expect(page.locator("#verdict")).to_contain_text("Playable.")
    assert rows(page)[8][10] == "."

    page.get_by_role("radio", name="Blue flag").check()
    page.mouse.click(*spot(page, 0, 10))
    assert [rows(page)[y][x] for x, y in [(0, 10), (14, 0), (1, 7), (13, 3)]] == list("BR..")
    page.get_by_role("button", name="Undo").click()
    assert rows(page)[7][1] == "B"

    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_role("heading", name="Two Gates")).to_be_visible()
    check_accessible(page)
    page.get_by_role("link", name="Play on this map").click()
    expect(page.get_by_role("radio", name="Two Gates")).to_be_checked()
    page.goto("/games/arena/editor/")
    expect(page.get_by_role("link", name="Two Gates")).to_be_visible()
    assert "#" not in rows(page)[0], "The saved map is no longer a draft."


def test_a_field_is_built_by_keyboard_and_outlives_a_reload(visitor, check_accessible):
    page = visitor(color_scheme="dark")
    page.goto("/games/paperfield/editor/")
    page.get_by_role("application").focus()
    for key in ["3", "ArrowDown", "Space", "Shift+ArrowRight", "Shift+ArrowRight"]:
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_have_text("Row 2, column 3: River")
    expect(page.locator("#verdict")).to_contain_text("no way to the town")
    page.keyboard.press("4")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("Playable.")
    page.get_by_role("spinbutton", name="Tank").fill("9")
    expect(page.locator("#verdict")).to_contain_text("12 units")
    check_accessible(page)

    page.reload()
    expect(page.locator("#verdict")).to_contain_text("12 units")
    assert rows(page)[3] == ["bridge", "river", "river"]
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Open").click()
    expect(page.locator("#verdict")).to_contain_text("5 units")


def test_open_asks_only_when_it_would_lose_work(visitor):
    page, questions = visitor(), []

    def press_open(start):
        page.get_by_label("Start from").select_option(start)
        page.get_by_role("button", name="Open").click()

    page.goto("/games/arena/editor/")
    with page.expect_navigation():
        press_open("pit")
    page.mouse.click(*spot(page, 5, 0))
    drawn = rows(page)
    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    press_open("")
    assert (len(questions), rows(page)) == (1, drawn)

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press_open("")
    page.goto("/games/arena/editor/?from=pit")
    assert rows(page) != drawn


def test_a_refused_save_keeps_the_tools_and_undo(site, visitor):
    page = visitor(site.player())
    page.goto("/games/arena/editor/")
    blank = rows(page)
    page.get_by_label("Mirror").select_option("off")
    page.mouse.click(*spot(page, 5, 0))
    page.mouse.click(*spot(page, 6, 0))
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("radio", name="Gold square").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_role("alert")).to_contain_text("Give it a name")
    expect(page.get_by_label("Mirror")).to_have_value("off")
    expect(page.get_by_role("radio", name="Gold square")).to_be_checked()
    page.get_by_role("button", name="Redo").click()
    assert rows(page)[0][5:7] == ["#", "#"]
    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    assert rows(page) == blank


def test_edit_a_copy_says_when_it_resumes_an_abandoned_drawing(visitor):
    page = visitor()
    notice = page.get_by_text("This is your unsaved drawing")

    def edit_a_copy():
        page.goto("/games/arena/boards/pit/")
        with page.expect_navigation():
            page.get_by_role("link", name="Edit a copy").click()

    edit_a_copy()
    shipped = rows(page)
    edit_a_copy()
    expect(notice).to_be_hidden()
    page.mouse.click(*spot(page, 5, 0))
    edit_a_copy()
    expect(notice).to_be_visible()
    assert rows(page) != shipped
    page.get_by_role("button", name="Start afresh").click()
    expect(notice).to_be_hidden()
    assert rows(page) == shipped


@pytest.mark.parametrize("fail", [lambda route: route.abort(), lambda route: route.fulfill(status=503)])
def test_a_check_that_fails_to_run_is_not_called_playable(visitor, fail):
    page = visitor(allow=["503"])
    page.goto("/games/arena/editor/")
    page.route("**/editor/", fail)
    page.mouse.click(*spot(page, 1, 7), button="right")
    expect(page.locator("#verdict")).to_contain_text("Not checked.")
    page.unroute("**/editor/")
    page.get_by_role("button", name="Check again").click()
    expect(page.locator("#verdict")).to_contain_text("Not playable yet.")


@pytest.mark.parametrize(("wide", "tall"), [(5, 9), (1, 3), (4, 6)])
def test_resizing_a_field_keeps_its_bases_at_the_ends_and_its_town_in_the_middle(site, visitor, wide, tall):
    page = visitor(site.player())
    page.goto("/games/paperfield/editor/")
    for label, size in (("Wide", wide), ("Tall", tall)):
        page.get_by_label(label, exact=True).fill(str(size))
        page.keyboard.press("Enter")
    page.get_by_label("Name").fill("Resized")
    page.get_by_role("button", name="Save the field").click()
    expect(page.get_by_text(f"{wide} by {tall} lands.")).to_be_visible()


def test_a_finger_lays_tiles_zoomed_or_not(visitor, check_fits):
    page = visitor(phone=True)
    page.goto("/games/arena/editor/")
    page.touchscreen.tap(*spot(page, 0, 0))
    page.get_by_role("button", name="Zoom").tap()
    page.locator(".easel text").first.scroll_into_view_if_needed()
    corner = page.locator(".easel-ground").bounding_box()
    page.touchscreen.tap(corner["x"] + corner["width"] * 2.5 / 15, corner["y"] + 10)
    assert rows(page)[0][:4] == list("#.#.")
    check_fits(page)
