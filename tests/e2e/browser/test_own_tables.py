"""Art, packs and a league's own tables, by real clicks."""

import re

from playwright.sync_api import expect

from tests.e2e.browser.playing import MatchPage
from tests.support.pictures import picture_file


def press(page, name):
    page.get_by_role("button", name=name).click()


def choose(field, data):
    field.set_input_files({"name": "chosen", "mimeType": "image/png", "buffer": data})


def test_uploaded_art_reaches_the_board_and_comes_back_from_a_pack(own_site, visitor, check_accessible, tmp_path):
    admin = own_site.admin()
    page = visitor(admin)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/workbench/arena/art/")
    field = page.get_by_label("Choose a picture for Little Joe")
    choose(field, bytes(5_000_000))
    expect(field).to_have_js_property("validationMessage", "A picture may be 3 MB at most. Save a smaller copy.")
    choose(field, picture_file())
    expect(page.locator("#messages")).to_contain_text("Little Joe has its new picture")
    picture = page.locator("#counters-marines-1 img").get_attribute("src")

    page.get_by_role("link", name="Pack", exact=True).click()
    with page.expect_download() as download:
        press(page, "Download the pack")
    download.value.save_as(tmp_path / "pack.zip")
    admin.request("DELETE", "games/arena/art/counters/marines-1/").raise_for_status()
    page.locator("[type=file]").set_input_files(tmp_path / "pack.zip")
    press(page, "See what it changes")
    expect(page.get_by_alt_text("From the pack")).to_have_attribute("src", picture)
    check_accessible(page)
    press(page, "Publish")
    expect(page.locator("#messages")).to_contain_text("Published")

    MatchPage(page, admin.start_match(own_site.player())).settle()
    expect(page.locator(f'.piece image[href="{picture}"]').first).to_be_attached()


def test_an_organiser_bans_a_weapon_and_its_owner_returns_it(site, visitor, check_accessible, check_fits):
    organiser, member = site.player(), site.player()
    league = organiser.post("leagues/", {"name": "No Snipers", "game": "arena"})["id"]
    team = member.post(f"leagues/{league}/entries/", {"name": "Long Shots"})["team"]
    member.post(f"teams/{team}/purchases/", {"weapon": "sniper"})

    desk = visitor(organiser, phone=True)
    desk.goto(f"/leagues/{league}/desk/")
    desk.get_by_role("link", name="Prices and bans").click()
    desk.get_by_label("Sniper: Banned").check()
    desk.get_by_label("Rifle: Price").fill("70")
    press(desk, "See what it does")
    expect(desk.get_by_text("The Sniper is owned by Long Shots")).to_be_visible()
    check_fits(desk)
    check_accessible(desk)
    press(desk, "Save for this league")
    expect(desk.locator("#table-differences")).to_contain_text("Sniper Banned")

    page = visitor(member, phone=True)
    page.goto(f"/leagues/{league}/")
    page.get_by_role("link", name="Return it in the shop").click()
    press(page, "Return one Sniper for $190")
    expect(page.locator(".till")).to_contain_text("$350")
    expect(page.locator("#table-differences")).to_contain_text("Price $70")

    press(desk, "Go back to the site’s tables")
    expect(desk.get_by_role("main")).to_contain_text("Sniper, no longer banned")
    press(desk, "Go back to the site’s tables")
    desk.wait_for_url("**/desk/")
    assert organiser.get(f"leagues/{league}/tables/")["own"] == {}


def test_a_player_who_is_ready_sees_new_tables_and_is_asked_again(site, visitor, check_fits):
    organiser, member = site.player(), site.player()
    league = f"leagues/{organiser.post('leagues/', {'name': 'Late', 'game': 'arena', 'format': 'round_robin'})['id']}/"
    for player, name in ((organiser, "Hosts"), (member, "Guests")):
        player.post(f"{league}entries/", {"name": name})
    organiser.post(f"{league}start/")
    page = visitor(member, phone=True)
    page.goto(f"/{league}")
    page.get_by_role("button", name=re.compile("^Play ")).first.tap()
    press(page, "I’m ready")
    expect(page.locator("#seats")).to_contain_text("You are ready.")

    edits = {"weapons": {"rifle": {"price": 70}}}
    organiser.request("PATCH", f"{league}tables/", {"edits": edits}).raise_for_status()
    expect(page.locator("#seats")).to_contain_text("changed what teams may field after you got ready")
    expect(page.locator("#table-differences")).to_contain_text("Price $70")
    check_fits(page)
    press(page, "I’m ready")
    expect(page.locator("#seats")).to_contain_text("You are ready.")
