import pytest
from playwright.sync_api import expect

from tests.support.sheets import as_csv, as_xlsx, opened

CLUB_NIGHT = [
    ["Thursday club night"],
    [],
    ["Date", "Blue", "Red", "Winner", "Blue kills", "Red kills", "Table"],
    ["03/04/2027", "Müller", "Åsa's Rödluvor", "Müller", 4, 2, 1],
    ["03/04/2027", "Tin Hats", "<b>x</b>", "Draw", 3, 3, 2],
    ["10/04/2027", "Tin Hats", "Müller", "tin hats", 5, 1, 1],
]


def choose(page, name, data):
    page.get_by_label("Spreadsheet").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
    page.get_by_role("button", name="Preview").click()


@pytest.fixture
def sound(check_accessible, check_fits):
    def check(page):
        page.wait_for_load_state()
        check_accessible(page)
        check_fits(page)

    return check


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_an_organiser_mends_a_sheet_imports_it_and_downloads_the_table(phone, site, sound, visitor):
    organiser = site.player()
    league = organiser.post("leagues/", {"name": "Thursday Club", "game": "arena"})["id"]
    page = visitor(organiser, phone=phone)
    page.goto(f"/leagues/{league}/files/")
    sound(page)
    page.get_by_role("link", name="Import results").click()
    page.get_by_label("Enter unknown names as new teams").check()
    choose(page, "club night.xlsx", as_xlsx([*CLUB_NIGHT[:3], ["", "Müller", "Tin Hats", "Mueller"]]))
    expect(page.get_by_role("alert")).to_contain_text("Row 4 Winner is “Mueller”")
    sound(page)

    choose(page, "club night.csv", as_csv(CLUB_NIGHT, "cp1252", delimiter=";"))
    page.get_by_label("3 April 2027").check()
    sound(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("row", name="Tin Hats New")).to_contain_text("$1,050")
    sound(page)
    page.get_by_role("button", name="Import 3 results and 4 new teams").dblclick()
    page.wait_for_url(f"**/leagues/{league}/")

    page.goto(f"/leagues/{league}/files/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Table as xlsx").click()
    assert download.value.suggested_filename == "thursday-club-season-1-table.xlsx"
    assert [row[1:3] for row in opened(download.value.path().read_bytes())[1:3]] == [["Tin Hats", "2"], ["Müller", "2"]]

    page.get_by_role("link", name="Import teams").click()
    choose(page, "teams.csv", "name,roster\nMüller,\n東京ゾンビ,Zombies\n".encode())
    expect(page.get_by_role("heading", name="1 new team")).to_be_visible()
    sound(page)


def test_an_organiser_on_a_phone_points_at_the_columns(site, sound, visitor):
    organiser = site.player()
    league = organiser.post("leagues/", {"name": "Torsdagsklubben", "game": "arena"})["id"]
    page = visitor(organiser, phone=True)
    page.goto(f"/leagues/{league}/files/")
    page.get_by_role("link", name="Import results").click()
    page.get_by_label("Enter unknown names as new teams").check()
    choose(page, "liga.csv", "Omgång;Hemma;Borta;Mål;Plats;Domare\n1;Uttrar;Sorkar;2-1;Biblioteket;Ingen\n".encode())
    sound(page)
    for name, column in {"Blue Needed": "C: Borta", "Red Needed": "B: Hemma", "Score": "D: Mål"}.items():
        page.get_by_role("combobox", name=name).select_option(label=column)
    page.get_by_role("button", name="Read these columns").click()
    expect(page.get_by_role("row", name="Sorkar New")).to_contain_text("$700")

    page.get_by_text("Change which columns are read").click()
    sound(page)
    page.get_by_role("combobox", name="Blue", exact=True).select_option(label="B: Hemma")
    page.get_by_role("combobox", name="Red", exact=True).select_option(label="C: Borta")
    page.get_by_role("button", name="Read these columns").click()
    expect(page.get_by_role("row", name="Uttrar New")).to_contain_text("$700")
    page.get_by_role("button", name="Import 1 result and 2 new teams").click()
    page.wait_for_url(f"**/leagues/{league}/")


def test_an_admin_sees_the_differences_before_publishing(own_site, sound, visitor):
    admin = own_site.admin()
    page = visitor(admin)
    page.goto("/workbench/arena/spreadsheet/")
    sound(page)
    choose(page, "weapons.csv", b"Weapon;Price;WS;Range\nRifle;70$;3;6\nCrossbow;$55;3;7\nPistol;40;3;5\n")
    expect(page.get_by_role("region", name="Differences").get_by_role("insertion").first).to_have_text("$70")
    sound(page)
    assert admin.get("weapons/rifle/")["price"] == 90
    page.get_by_role("button", name="Publish the changes").click()
    expect(page.locator("#messages")).to_contain_text("1 weapon changed, 1 weapon added")
    assert admin.get("weapons/rifle/")["price"] == 70


def test_a_season_moves_to_a_new_league_and_a_slow_step_shows_its_progress(site, sound, visitor):
    organiser = site.player()
    old, new = (organiser.post("leagues/", {"name": name, "game": "arena"})["id"] for name in ("Old Club", "New Club"))
    blue, red = (organiser.post(f"leagues/{old}/kept-teams/", {"name": name})["id"] for name in ("Müller", "Tin Hats"))
    organiser.post(f"leagues/{old}/results/", {"blue": blue, "red": red, "winner": "blue"})
    page = visitor(organiser, phone=True)
    page.goto(f"/leagues/{new}/files/")
    page.get_by_role("link", name="Import a whole season").click()
    sound(page)
    choose(page, "season.xlsx", page.request.get(f"/leagues/{old}/files/season.xlsx").body())
    expect(page.get_by_role("row", name="Müller")).to_contain_text("$700")
    sound(page)
    # An empty answer leaves the browser on the page, as it is while it waits.
    page.route("**/files/season/", lambda route: route.fulfill(status=204), times=1)
    confirm = page.get_by_role("button", name="Import 2 teams and 1 result")
    confirm.click()
    expect(page.get_by_role("progressbar", name="Importing…")).to_be_visible()
    confirm.click()
    expect(page.get_by_text("Imported 2 teams and 1 result.")).to_be_visible()
