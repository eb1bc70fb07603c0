import pytest
from playwright.sync_api import expect


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def open_tab(page, name):
    page.get_by_role("navigation", name="League").get_by_role("link", name=name).click()


def row(page, team):
    return page.locator(".standings tbody tr", has=page.get_by_role("link", name=team))


def test_five_teams_play_a_season_online_and_on_paper(site, visitor, check_accessible):
    organiser = visitor(site.player(), timezone_id="Europe/London")
    ravens, wolves = visitor(site.player()), visitor(site.player(), phone=True, color_scheme="dark")

    organiser.goto("/leagues/")
    press(organiser, "Start a league", "link")
    organiser.get_by_label("League name").fill("Tuesday Club")
    organiser.get_by_label("By invitation").check()
    expect(organiser.get_by_label("Time zone")).to_have_value("Europe/London")
    press(organiser, "Create the league")
    invitation = organiser.get_by_label("Invitation link").input_value()
    for player, name in ((ravens, "Ravens"), (wolves, "Wolves")):
        player.goto(invitation)
        player.get_by_label("Team name").fill(name)
        press(player, "Enter the league")
        expect(player.get_by_text(f"{name} is in.")).to_be_visible()
    press(organiser, "add paper and computer teams", "link")
    organiser.get_by_label("Team names").fill("Moles\nOtters\nStoats")
    press(organiser, "Add the teams")
    press(organiser, "On to the start", "link")
    press(organiser, "Start the season")
    expect(organiser.locator(".round")).to_have_count(5)
    expect(organiser.get_by_text("has a bye")).to_have_count(5)

    # An online match, whose result reaches a table that nobody reloads.
    open_tab(organiser, "Table")
    press(ravens, "Play Ravens v Wolves")
    press(ravens, "I’m ready")
    press(wolves, "Go to the match")
    press(wolves, "Start the match")
    expect(organiser.get_by_role("link", name="Watch Ravens v Wolves")).to_be_visible()
    wolves.wait_for_selector("[data-part=match][data-settled=true]")
    press(wolves, "More")
    press(wolves, "Resign")
    wolves.locator("[data-part=question-yes]").click()
    expect(row(organiser, "Ravens")).to_contain_text("$700")
    expect(row(organiser, "Wolves")).to_contain_text("$100")

    # A paper game that a player reports and the organiser confirms.
    wolves.goto(organiser.url)
    press(wolves, "Report the result of Wolves v Stoats", "link")
    wolves.get_by_label("Wolves won").check()
    wolves.get_by_label("Kills by Wolves").fill("4")
    press(wolves, "Report the result")
    expect(wolves.get_by_text("You report that")).to_be_visible()
    check_accessible(wolves)
    open_tab(organiser, "Organiser’s desk")
    press(organiser, "Confirm")
    expect(row(wolves, "Wolves")).to_contain_text("$450")

    press(organiser, "Result or forfeit for Moles v Otters", "link")
    organiser.get_by_role("group", name="Who forfeits").get_by_label("Otters").check()
    press(organiser, "Record the forfeit")
    expect(organiser.get_by_text("Otters forfeited to Moles.")).to_be_visible()

    # Correcting the online match also changes what Wolves had when it went on to beat Stoats.
    open_tab(organiser, "Results")
    press(organiser, "Correct Ravens v Wolves", "link")
    organiser.get_by_label("Wolves won").check()
    organiser.get_by_label("Reason").fill("Resigned by mistake")
    press(organiser, "Preview the effect")
    expect(organiser.locator("#effect tbody tr")).to_have_text(["Ravens$700−$600$100", "Wolves$450+$600$1,050"])
    check_accessible(organiser)
    press(organiser, "Confirm the correction")
    expect(row(wolves, "Wolves")).to_contain_text("$1,050")

    open_tab(organiser, "Fixtures")
    for _ in range(7):
        press(organiser, "Enter result of", "link")
        organiser.get_by_label("A draw").check()
        press(organiser, "Record the result")
    expect(wolves.locator(".champion")).to_contain_text("Wolves")
    expect(wolves.locator(".standings .points")).to_have_text(["8", "6", "3", "3", "3"])
    open_tab(wolves, "Log")
    expect(wolves.get_by_text("Reason: Resigned by mistake")).to_be_visible()
    open_tab(organiser, "Organiser’s desk")
    press(organiser, "Open season 2")
    expect(organiser.get_by_text("5 so far")).to_be_visible()
    assert site.run("check_books").returncode == 0


@pytest.mark.parametrize("looks", [{}, {"phone": True, "color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_every_league_page_is_accessible_and_fits_the_screen(site, visitor, check_accessible, looks):
    organiser = site.player()
    league = organiser.post("leagues/", {"name": "Cup", "game": "arena", "format": "round_robin", "playoff_teams": 3})
    base = f"leagues/{league['id']}/"
    a = organiser.post(f"{base}entries/", {"name": "The Very Long Named Brotherhood of the Rusty Chainsaw"})["id"]
    b, c = (organiser.post(f"{base}kept-teams/", {"name": name})["id"] for name in ("東京ゾンビ", "W" * 60))
    organiser.post(f"{base}start/")
    for blue, red, winner in ((a, b, "blue"), (b, c, "draw"), (c, a, "red")):
        organiser.post(f"{base}results/", {"blue": blue, "red": red, "winner": winner, "blue_kills": 3})
    fixture = organiser.get(f"{base}fixtures/?unplayed=true")["results"][0]["id"]
    reading = ["", "fixtures/", "bracket/", "results/", "cross-table/", "money/", "ratings/", "log/", "about/"]
    desk = [f"desk/{route}" for route in ("", "teams/", f"teams/{c}/", "deadlines/", "settings/", "organisers/")]
    forms = [f"fixtures/{fixture}/", "results/new/"]
    page = visitor(organiser, **looks)
    for address in ["leagues/", "leagues/new/", *(base + route for route in (*reading, *desk, *forms))]:
        page.goto(f"/{address}")
        check_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], address
