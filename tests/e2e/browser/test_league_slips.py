"""An organiser with a laptop and a phone, one of which is always out of date."""

from playwright.sync_api import expect


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def confirm(page):
    page.locator("#effect").get_by_role("button").click()


def test_slips_in_a_reviewed_swiss_are_refused_or_taken_back(site, visitor):
    player = site.player()
    rules = {"format": "swiss", "swiss_rounds": 1, "playoff_teams": 2, "review_pairings": True}
    league = f"leagues/{player.post('leagues/', {'name': 'Club', 'game': 'arena'} | rules)['id']}/"
    for name in ("Otters", "Voles", "Stoats", "Moles"):
        player.post(f"{league}kept-teams/", {"name": name})
    player.post(f"{league}kept-teams/", {"name": "Robot", "computer": "easy"})
    laptop, phone = visitor(player), visitor(player, phone=True)

    laptop.goto(f"/{league}desk/")
    press(laptop, "Start the season")
    confirm(laptop)
    phone.goto(f"/{league}desk/pairings/")
    laptop.locator("select[name$=one]").select_option(label="Robot")
    laptop.locator("select[name$=other]").select_option(label="Stoats")
    press(laptop, "Swap them")
    expect(laptop.get_by_text("Stoats 0 pts has a bye")).to_be_visible()
    press(phone, "Publish the pairings")
    expect(phone.get_by_text("The season has moved on")).to_be_visible()
    press(phone, "Review the pairings", "link")
    press(phone, "Publish the pairings")
    expect(phone.get_by_text("The pairings are published.")).to_be_visible()

    voles = next(entry for entry in player.get(f"{league}entries/")["results"] if entry["name"] == "Voles")
    phone.goto(f"/{league}desk/teams/{voles['id']}/")
    press(phone, "Withdraw the team")
    confirm(phone)
    press(phone, "Take it back", "link")
    confirm(phone)
    expect(phone.get_by_text("Taken back: Withdrew Voles.")).to_be_visible()

    # The last results come in behind the phone's desk.
    for fixture in player.get(f"{league}fixtures/?unplayed=true")["results"]:
        sides = {side: fixture[side]["entry"] for side in ("blue", "red")}
        player.post(f"{league}results/", sides | {"winner": "red"})
    press(phone, "Go to the play-offs now")
    expect(phone.get_by_text("The season has moved on")).to_be_visible()
    laptop.goto(f"/{league}desk/")
    press(laptop, "End the season now")
    confirm(laptop)
    press(laptop, "Take it back", "link")
    confirm(laptop)
    expect(laptop.get_by_text("Who is holding up Final")).to_be_visible()
