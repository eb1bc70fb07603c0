"""Both games played through on two phones, at a hall's plain HTTP address."""

import re
from threading import Event

from playwright.sync_api import expect

# What a browser leaves out when a site is neither HTTPS nor localhost.
AS_ON_PLAIN_HTTP = """
    delete Navigator.prototype.wakeLock;
    delete Navigator.prototype.serviceWorker;
    delete Crypto.prototype.randomUUID;
"""
# A second tap on the same spot is ignored for this long, and any button may scroll or shift to that spot.
DOUBLE_TAP_MS = 400
TAPS = "**/taps/"


def phone(visitor, player=None, **options):
    page = visitor(player, phone=True, **options)
    page.add_init_script(AS_ON_PLAIN_HTTP)
    return page


def tap(page, *names):
    """Each name is a piece's id, or the start of a button's label."""
    for name in names:
        expect(page.locator(".sheet[aria-busy=false]")).to_be_visible()
        by_label = page.get_by_role("button", name=re.compile(f"^{name}")).first
        target = page.locator(f"[data-piece={name}]") if re.fullmatch(r"[br]\d", name) else by_label
        target.tap()
        page.wait_for_timeout(DOUBLE_TAP_MS)


def says(pages, text):
    for page in pages:
        expect(page.get_by_role("region", name="Dice and actions")).to_contain_text(text)


def shows(pages, piece, words):
    for page in pages:
        expect(page.locator(f"[data-piece={piece}]")).to_have_accessible_name(re.compile(words))


def test_a_league_game_of_the_arena_from_the_fixture_to_career_totals(site, visitor, check_accessible, check_fits):
    organiser, ann, ben = site.player(), site.player(), site.player()
    terms = {"name": "Hall Cup", "game": "arena", "format": "round_robin", "options": {"preset": "tournament"}}
    league = f"leagues/{organiser.post('leagues/', terms)['id']}/"
    ravens = ann.post(f"{league}entries/", {"name": "Ravens", "roster": "marines"})["team"]
    ben.post(f"{league}entries/", {"name": "Wolves", "roster": "zombies"})
    ann.post(f"teams/{ravens}/purchases/", {"weapon": "rifle"})
    organiser.post(f"{league}start/")
    fixture = organiser.get(f"{league}fixtures/")["results"][0]["id"]
    both = blue, red = phone(visitor, ann), phone(visitor, ben, color_scheme="dark", allow=["status of 409"])

    blue.goto(f"/{league}fixtures/{fixture}/")
    blue.get_by_role("button", name="Play at the table").tap()
    shows([blue], "b1", "13 of 13 HP")
    red.goto(f"/at-the-table/fixtures/{fixture}/")

    # The rifle goes to Little Joe.
    carrier = blue.locator("[data-piece^=b]", has_text="Rifle").get_attribute("data-piece")
    tap(blue, carrier, "Weapons", "Put down the Rifle", "Done", "b1", "Weapons", "Take the Rifle")
    check_fits(blue)
    tap(blue, "Done")
    shows(both, "b1", "Rifle")
    assert blue.evaluate("!document.querySelector('video').paused")

    # An undone roll comes up again, and stays in the other phone's log.
    tap(blue, "b1", "r1")
    check_accessible(blue)
    tap(blue, "Fire the Rifle")
    says(both, "Little Joe fires the Rifle at John Zombie")
    roll = blue.get_by_role("group", name="What just happened").inner_text()
    tap(blue, "Undo")
    says(both, "Undone")
    expect(red.get_by_role("button", name="Log 1 undone rolls")).to_be_visible()
    tap(blue, "b1", "r1", "Fire the Rifle")
    says(both, roll)
    tap(red, "Log")
    expect(red.locator(".sheet-log__struck")).to_contain_text(roll)
    tap(red, "Close", "r5", "b2", "Fight")
    says(both, "Hungry Tim fights Dread Ice")
    check_accessible(red)

    # A double tap ends one round, and so do two phones.
    blue.get_by_role("button", name="End round 1").dblclick(delay=60)
    says(both, "End round 2")
    red.context.set_offline(True)
    tap(red, "End round 2")
    tap(blue, "End round 2")
    says([blue], "End round 3")
    red.context.set_offline(False)
    says([red], "The other phone has just done the same")
    tap(red, "OK")
    says(both, "End round 3")

    # The first tap reaches the server but its answer is lost. All outlive a reload, and each counts once.
    signal = Event()
    blue.route(TAPS, lambda route: route.continue_() if signal.is_set() else (route.fetch(), route.abort()))
    blue.on("dialog", lambda dialog: dialog.accept())
    tap(blue, "b3", "r4", "−5")
    says([blue], "1 tap kept")
    tap(blue, "b3", "r4", "−3", "b3", "r2", "−1", "Undo")
    says([blue], "4 taps kept")
    shows([red], "r4", "3 of 8 HP")
    blue.reload()
    says([blue], "4 taps kept")
    check_fits(blue)
    signal.set()
    shows(both, "r4", "back in round 5")
    says(both, "Undone: Sticky Waho hits Rex Zombie")
    shows(both, "r2", "10 of 10 HP")

    tap(red, "Notes")
    red.get_by_label("A note").fill("<b>Tea</b> at nine")
    tap(red, "Add", "Close")
    tap(blue, "Notes")
    expect(blue.get_by_text("<b>Tea</b> at nine", exact=True).first).to_be_visible()
    tap(blue, "Close")

    # With no signal, a flag that has only just been taken can still be passed along.
    blue.context.set_offline(True)
    tap(blue, "b3", "Takes the flag", "b3", "b2", "Hand the flag", "b2", "b1", "Hand the flag")
    says([blue], "3 taps kept")
    blue.context.set_offline(False)
    shows(both, "b1", "has the flag")
    tap(blue, "b1", "Brings the flag home", "End round")
    says(both, "Ravens won")
    says(both, "The log shows 1 undone roll")
    tap(blue, "Report the result")
    says(both, "Ravens reports a win for Ravens, with kills at 1–0")
    tap(red, "Confirm")
    says(both, "The result is confirmed")
    blue.goto(f"/teams/{ravens}/")
    expect(blue.get_by_role("row", name="Sticky Waho").get_by_role("cell")).to_have_text(["8", "1", "0"])


def test_paperfield_with_no_league_and_no_account(site, visitor, check_accessible, check_fits):
    both = blue, red = phone(visitor), phone(visitor)
    blue.goto("/at-the-table/?game=paperfield")
    blue.get_by_label("Player or team").first.fill("Åsa")
    blue.get_by_text("The Road").tap()
    blue.get_by_role("button", name="Open the sheet").tap()
    tap(blue, "More")
    check_accessible(blue)
    red.goto(blue.get_by_label("This sheet’s address").input_value())
    # Fixes the dice, so that the test can name them.
    site.shell(
        "from tabletop.models import Sheet\n"
        f"Sheet.objects.filter(code={blue.url.split('/')[-2]!r}).update(secret='0002')"
    )

    tap(blue, "Close", "Roll for who starts")
    says(both, "Blue starts")
    tap(blue, "Build", "Move", "Fire")
    says(both, "Blue rolls for firing: 2 shots")
    check_accessible(blue)
    check_fits(blue)
    tap(blue, "b1", "r5", "Roll damage")
    shows(both, "r5", "wrecked")
    tap(blue, "b1", "r4", "Destroyed with real dice", "b1", "Enters the town", "End Blue’s turn")
    shows(both, "r5", "in the deposit")

    red.reload()
    tap(red, "r5", "Rebuild")
    shows(both, "r5", "on the field")
    tap(red, "End Red’s turn")
    says(both, "Round 2: Blue's turn")
    blue.context.set_offline(True)
    tap(blue, "b2", "Enters the town", "b3", "Enters the town")
    says([blue], "2 taps kept")
    blue.context.set_offline(False)
    says(both, "Blue conquers the town with 3 of 5 units")
    says(both, "Åsa won")
