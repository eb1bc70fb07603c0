"""A whole evening of sixteen players, run from the organiser's phone.

Three guests have phones of their own, and the other players use the API. `EVENING_PHONES=15` gives every one a phone.
"""

import os
import re

from playwright.sync_api import expect

from tests.e2e.browser.test_at_the_table import says, tap

PHONES = int(os.environ.get("EVENING_PHONES", "3"))
HOST, ON_PAPER, LATE = "Tin Hats", "Åsa's Rödluvor", "Night Owls"
OTHERS = [
    *("Shamblers", "東京ゾンビ", "<b>Bold</b>", "Paper Cuts", "The Very Long Named Brotherhood of the Rusty Chainsaw"),
    *("Otters", "Voles", "Stoats", "Moles", "Ravens", "Wolves", "Ink Blots", "Glue Sticks"),
]


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.tap()


class Hall:
    def __init__(self, site, visitor, look):
        self.site, self.visitor, self.look = site, visitor, look
        self.organiser = site.player()
        self.desk = visitor(self.organiser, phone=True)
        self.phones, self.programs = {}, {}

    def set_up(self):
        desk = self.desk
        desk.goto("/leagues/")
        press(desk, "Run a one-day event", "link")
        desk.get_by_label("Rounds", exact=True).fill("2")
        desk.get_by_label("Top four").check()
        desk.get_by_label("By QR code only").check()
        self.look(desk)
        press(desk, "Create the event")
        self.door = desk.get_by_label("The same as a link").input_value()
        self.league = re.search(r"leagues/\d+/", desk.url)[0]
        self.key = self.organiser.get(self.league)["invitation"]

    def arrive(self, name, with_phone):
        if with_phone:
            phone = self.phones[name] = self.visitor(phone=True)
            phone.goto(self.door)
            phone.get_by_label("Team name").fill(name)
            if name in (OTHERS[0], LATE):
                self.look(phone)
            press(phone, "Join")
            expect(phone.get_by_role("link", name=name)).to_be_visible()
        else:
            self.programs[name] = self.site.player()
            self.programs[name].post(f"{self.league}event/join/?invitation={self.key}", {"name": name})

    def open_tables(self):
        tables = self.organiser.get(f"{self.league}event/")["tables"]
        return [table for table in tables if table["fixture"]["state"] == "to_play"]

    def start(self, round, elsewhere=()):
        """One press, after which each phone shows its table and opponent without being touched."""
        press(self.desk, f"Start {round}")
        expect(self.desk.get_by_text(f"{round} has started.")).to_be_visible()
        for phone in elsewhere:
            expect(phone.locator("#next-game")).to_contain_text("against")
            self.look(phone)
            press(phone, "Go to your game", "link")
        for table in self.open_tables():
            blue, red = names(table)
            for name, opponent in ((blue, red), (red, blue)):
                if phone := self.phones.get(name):
                    expect(phone.get_by_role("heading", name=opponent, exact=True)).to_be_visible()
                    expect(phone.locator(".table-number")).to_have_text(f"Table {table['table']}")
                    expect(phone.get_by_role("timer")).to_contain_text(re.compile(r"(40|3\d):\d\d"))

    def play_out(self):
        """The organiser wins their own game, and Blue wins the rest."""
        for table in self.open_tables():
            blue, red = names(table)
            if HOST in (blue, red):
                press(self.desk, "I won")
                expect(self.desk.get_by_text(f"Recorded: {HOST} beat")).to_be_visible()
            else:
                self.report(blue, table)
                self.confirm(red, table)

    def report(self, name, table):
        if phone := self.phones.get(name):
            press(phone, "I won")
            expect(phone.get_by_text("You reported that")).to_be_visible()
        else:
            sides = {side: table["fixture"][side]["entry"] for side in ("blue", "red")}
            self.programs[name].post(f"{self.league}reports/", sides | {"winner": "blue"})

    def confirm(self, name, table):
        if phone := self.phones.get(name):
            press(phone, "Confirm")
            expect(phone.get_by_text("reports that")).to_be_hidden()
        else:
            (report,) = self.organiser.get(f"{self.league}reports/")["results"]
            self.programs[name].post(f"{self.league}reports/{report['id']}/confirm/")


def names(table):
    return table["fixture"]["blue"]["name"], table["fixture"]["red"]["name"]


def test_an_evening_of_sixteen(site, visitor, check_fits, check_accessible):
    def look(page, closely=False):
        check_fits(page)
        if closely:
            check_accessible(page)

    hall = Hall(site, visitor, look)
    hall.set_up()
    desk, phones = hall.desk, hall.phones
    screen = visitor(viewport={"width": 1280, "height": 720})
    screen.goto(f"/{hall.league}screen/?invitation={hall.key}")
    expect(screen.get_by_text(hall.door)).to_be_visible()

    # The organiser plays too, and hands a paper team to its player.
    own_team = desk.locator("form", has_text="Play in it yourself")
    own_team.get_by_label("Team name").fill(HOST)
    press(own_team, "Join")
    expect(desk.get_by_text("You are checked in")).to_be_visible()
    phones[HOST] = desk
    desk.locator("#walk-in").get_by_label("Team name").fill(ON_PAPER)
    press(desk, "Add them on paper")
    press(desk, ON_PAPER, "link")
    press(desk, "Make a claim link")
    claimer = phones[ON_PAPER] = visitor(phone=True)
    claimer.goto(desk.get_by_label("Claim link").input_value())
    look(desk)
    look(claimer)
    press(claimer, "This is my team")
    expect(claimer.get_by_text("You are checked in")).to_be_visible()
    desk.goto(f"/{hall.league}event/")

    for place, name in enumerate(OTHERS):
        hall.arrive(name, with_phone=place < PHONES - 2)
    expect(screen.get_by_role("heading", name="15 checked in")).to_be_visible()
    expect(desk.get_by_text("15 of 15 teams checked in")).to_be_visible()
    for page in (screen, desk, claimer):
        look(page)

    # Fifteen start, and the sixteenth arrives in time to play the team with the bye.
    hall.start("Round 1")
    hall.arrive(LATE, with_phone=True)
    press(desk, "Give them a table")
    expect(phones[LATE].locator(".table-number")).to_have_text("Table 8")
    expect(screen.locator(".pairings li")).to_contain_text([LATE])
    for row in (screen.locator(".pairings li").nth(7), screen.locator(".standings li").nth(15)):
        expect(row).to_be_in_viewport(ratio=1)
    for page in (screen, desk, claimer):
        look(page, closely=True)

    # One game is kept on the status sheet, and its report reaches the opponent's page.
    (table,) = (table for table in hall.open_tables() if ON_PAPER in names(table))
    side = "br"[names(table).index(ON_PAPER)]
    (opponent,) = set(names(table)) - {ON_PAPER}
    press(claimer, "Play at the table")
    expect(claimer.locator(".sheet")).to_be_visible()
    countdown = claimer.get_by_role("timer")
    expect(countdown).not_to_have_text(countdown.inner_text(), use_inner_text=True)
    tap(claimer, "b1", "r1")
    says([claimer], "Blue's Little Joe attacks Red's Little Joe")
    tap(
        claimer,
        "Cancel",
        f"{side}1",
        "Takes the flag",
        f"{side}1",
        "Brings the flag home",
        "End round",
        "Report the result",
    )
    says([claimer], f"reports a win for {ON_PAPER}")
    hall.confirm(opponent, table)
    says([claimer], "The result is confirmed")
    says([claimer], "Back to the event")
    hall.play_out()

    # One player goes home in the break.
    leaver = phones.pop(LATE)
    expect(leaver.get_by_text("when the organiser starts the next round")).to_be_visible()
    expect(screen.get_by_role("heading", name="Round 2 is next")).to_be_visible()
    look(leaver)
    look(screen)
    leaver.once("dialog", lambda dialog: dialog.accept())
    press(leaver, "I have to leave")
    expect(leaver.get_by_text("is yours to keep")).to_be_visible()

    # The next table finds a player who is still on the sheet, and one who is in the shop.
    shopper = phones[OTHERS[0]]
    press(shopper, "Shop with", "link")
    expect(shopper.get_by_text("Your next table will appear here")).to_be_visible()

    for round in ("Round 2", "Semi-finals", "Final"):
        hall.start(round, elsewhere=[claimer, shopper] if round == "Round 2" else [])
        expect(screen.get_by_role("heading", name=round, level=1)).to_be_visible()
        expect(screen.locator(".main")).not_to_contain_text(LATE)
        look(screen)
        hall.play_out()

    (champion,) = (
        entry["name"] for entry in hall.organiser.get(f"{hall.league}entries/")["results"] if entry["champion"]
    )
    expect(screen.get_by_role("heading", name=f"Champion: {champion}")).to_be_visible()
    expect(claimer.get_by_text("Thanks for playing")).to_be_visible()
    look(screen, closely=True)
    look(claimer)
