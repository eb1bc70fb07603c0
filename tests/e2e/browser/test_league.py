from playwright.sync_api import expect


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def confirm(page, name, then=None):
    """Press a button that leads to a preview, and then the one that confirms it."""
    press(page, name)
    page.locator("#effect").get_by_role("button", name=then or name).click()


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
    confirm(organiser, "Start the season")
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
    expect(row(organiser, "Ravens")).to_contain_text("$900")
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
    expect(row(wolves, "Wolves")).to_contain_text("$650")

    press(organiser, "Result or forfeit for Moles v Otters", "link")
    organiser.get_by_role("group", name="Who forfeits").get_by_label("Otters").check()
    confirm(organiser, "Record the forfeit")
    expect(organiser.get_by_text("Otters forfeited to Moles.")).to_be_visible()

    # Correcting the online match also changes what Wolves had when it went on to beat Stoats.
    open_tab(organiser, "Results")
    press(organiser, "Correct Ravens v Wolves", "link")
    organiser.get_by_label("Wolves won").check()
    organiser.get_by_label("Reason").fill("Resigned by mistake")
    press(organiser, "Preview the effect")
    expect(organiser.locator("#effect tbody tr")).to_have_text(["Ravens$900−$800$100", "Wolves$650+$800$1,450"])
    check_accessible(organiser)
    press(organiser, "Confirm the correction")
    expect(row(wolves, "Wolves")).to_contain_text("$1,450")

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
    confirm(organiser, "Open season 2")
    expect(organiser.get_by_text("5 so far")).to_be_visible()
    assert site.run("check_books").returncode == 0


def test_an_organiser_reviews_pairings_and_takes_back_two_slips(site, visitor, check_accessible):
    organiser = site.player()
    league = organiser.post("leagues/", {"name": "Cup", "game": "arena", "format": "swiss", "review_pairings": True})
    for name in ("Moles", "Otters", "Ravens", "Stoats"):
        organiser.post(f"leagues/{league['id']}/kept-teams/", {"name": name})
    page = visitor(organiser, phone=True)
    page.goto(f"/leagues/{league['id']}/desk/")
    confirm(page, "Start the season")
    page.get_by_label("Swap").select_option(label="Ravens")
    page.get_by_label("With").select_option(label="Stoats")
    press(page, "Swap them")
    expect(page.get_by_text("The two are swapped.")).to_be_visible()
    check_accessible(page)
    press(page, "Publish the pairings")

    press(page, "Enter result of Moles v Stoats", "link")
    page.get_by_label("Stoats won").check()
    expect(page.locator(".preview")).to_contain_text("Stoats from 0 to 3")
    press(page, "Record the result")
    press(page, "Take it back", "link")
    expect(page.locator("#effect")).to_contain_text("Stoats from 3 to 0")
    check_accessible(page)
    press(page, "Take it back")

    page.get_by_role("navigation", name="Desk").get_by_role("link", name="Teams").click()
    press(page, "Manage Otters", "link")
    confirm(page, "Withdraw the team", "Take Otters out")
    press(page, "Manage Otters", "link")
    confirm(page, "Reinstate the team", "Reinstate Otters")
    expect(page.get_by_text("Otters is back in the season.")).to_be_visible()
    open_tab(page, "Table")
    expect(page.locator(".standings .points")).to_have_text(["0"] * 4)
    expect(row(page, "Otters")).to_contain_text("$350")
