from playwright.sync_api import expect

from tests.e2e.browser.test_league import press


def test_an_organiser_chooses_loans_and_the_poorer_team_borrows(site, visitor, check_accessible, check_fits):
    rich, poor = site.player(), site.player()
    ravens, wolves = visitor(rich), visitor(poor, phone=True, color_scheme="dark")

    ravens.goto("/leagues/new/")
    ravens.get_by_label("League name").fill("Lending Library")
    expect(ravens.get_by_role("radio", name="Tournament")).to_be_checked()
    caution = ravens.get_by_text("moving first favours Blue").first
    expect(caution).to_be_hidden()
    expect(ravens.get_by_text("Money: Earned edge.")).to_be_visible()
    ravens.get_by_role("radio", name="Classic").check()
    expect(ravens.get_by_text("Money: Earned edge.")).to_be_hidden()
    expect(caution).to_be_visible()
    ravens.get_by_text("Choose the money rules").click()
    ravens.get_by_role("radio", name="Level field").check()
    press(ravens, "Create the league")
    league = rich.get("leagues/?mine=true")["results"][0]["id"]
    ravens.goto(f"/leagues/{league}/desk/settings/")
    expect(ravens.get_by_role("radio", name="Level field")).to_be_checked()
    ravens.get_by_role("radio", name="Correspondence").check()
    expect(ravens.get_by_text("but a round lasts 7 days")).to_be_visible()
    ravens.get_by_label("Days between deadlines").fill("9")
    expect(ravens.get_by_text("but a round lasts 9 days")).to_be_visible()
    press(ravens, "Save the settings")
    expect(ravens.get_by_text("but a round lasts 9 days")).to_be_visible()

    for player, name, weapons in ((rich, "Ravens", ["sniper", "rifle"]), (poor, "Wolves", ["pistol"])):
        player.post(f"leagues/{league}/entries/", {"name": name})
        team = player.get("teams/")["results"][-1]["id"]
        for weapon in weapons:
            player.post(f"teams/{team}/purchases/", {"weapon": weapon})
    rich.post(f"leagues/{league}/start/")
    fixture = rich.get(f"leagues/{league}/fixtures/")["results"][0]["id"]
    match = rich.post(f"leagues/{league}/fixtures/{fixture}/play/")["match"]
    for page in (ravens, wolves):
        page.goto(f"/play/{match}/")
    theirs, own = ravens.locator("#loan"), wolves.locator("#loan")
    expect(own).to_contain_text("you may borrow $240")
    wolves.get_by_label("Pick your own").select_option("bazooka")
    press(wolves, "Borrow it")
    expect(theirs).to_contain_text("Bazooka")
    check_accessible(wolves)
    check_fits(wolves)

    # The richer side leaves its Sniper behind, and the other page follows with no reload.
    ravens.locator("#ready").get_by_role("button", name="Sniper").click()
    press(ravens, "Leave in the locker")
    press(ravens, "Ready, with this loadout")
    expect(own).to_contain_text("Your pick of Bazooka no longer fits")
    press(wolves, "Give back")
    expect(own).not_to_contain_text("Bazooka")
    press(wolves, "Start the match")
    ravens.wait_for_url(f"**/matches/{match}/")
    assert poor.get(f"matches/{match}/")["summary"][-1].endswith("borrows $50 of gear")
