"""A fixture's sheet: the league's rules and gear, the report, and career totals."""

import pytest

from games.tables.editing import apply_edits
from leagues.models import Fixture, Report
from leagues.services import corrections, create, deadlines, entries, online, reports, results, seasons
from matches.services.seating import ready
from tabletop.models import Sheet
from teams.models import Circuit, Team
from teams.services.corrections import Amendment
from teams.services.shop import buy
from tests.tabletop.pad import Phone


class Night:
    """The owner plays Blue against the opponent, in a private league with Tournament rules."""

    def __init__(self, api, organiser, owner, opponent):
        self.api, self.organiser = api, organiser
        terms = {"public": False, "format": "round_robin", "options": {"preset": "tournament"}}
        self.league = create.create_league(organiser, "Hall Cup", "arena", **terms)
        self.season = self.league.season
        for user, name in ((owner, "Ravens"), (opponent, "Wolves")):
            entries.enter(user, self.season, name=name, invitation=self.league.invitation)
        entries.add_team(organiser, self.season, "Moles")
        seasons.start_season(organiser, self.season)
        self.fixture = self.season.fixtures.get(blue__team__owner=owner, red__team__owner=opponent)
        self.blue, self.red = (entry.team for entry in self.fixture.sides())

    def phone(self, user):
        return Phone.opening(self.api(user), fixture=self.fixture.pk)

    def won_by_blue(self, user):
        phone = self.phone(user)
        phone.tap("hurt", piece="b1", target="r1", damage=50)
        phone.tap("finish", winner="blue")
        return phone

    def correct(self, **changes):
        self.fixture.refresh_from_db()
        corrections.correct(self.organiser, self.season, self.fixture.result, Amendment(**changes), reason="A slip")


@pytest.fixture
def night(api, admin_user, owner, opponent):
    return Night(api, admin_user, owner, opponent)


@pytest.fixture
def career_kills(browse, night, owner):
    def kills(visitor=owner):
        totals = browse(visitor).get(night.blue.get_absolute_url()).context["totals"]
        return {row["name"]: row["kills"] for row in totals if row["kills"]}

    return kills


def test_both_players_and_the_organiser_get_one_sheet_and_nobody_else_does(night, api, owner, opponent, outsider):
    phones = [night.phone(user) for user in (owner, opponent, night.organiser)]
    assert len({phone.route for phone in phones}) == 1
    assert [phone.sheet["you"] for phone in phones] == [["blue"], ["red"], []]
    assert api(outsider).get(phones[0].route).status_code == 404
    night.league.public = True
    night.league.save()
    assert Phone(api(outsider), phones[0].sheet).refusal("end") == "not_your_game"
    assert api(owner).delete(phones[0].route).status_code == 403


def test_a_deadline_forfeits_neither_of_two_players_who_share_a_phone(night, owner):
    assert deadlines.absentees(night.fixture) == "both"
    night.phone(owner).tap("end")
    night.fixture.refresh_from_db()
    assert deadlines.absentees(night.fixture) is None


def test_only_opening_a_sheet_excuses_nobody_else_from_the_deadline(night, owner, opponent):
    for visitor, away in ((night.organiser, "both"), (owner, "red"), (opponent, None)):
        night.phone(visitor).tap("note", text="Where are you?")
        night.fixture.refresh_from_db()
        assert deadlines.absentees(night.fixture) == away


def test_it_follows_the_leagues_house_rules_and_pinned_tables(night, owner):
    Circuit.objects.update(tables=night.league.rulebook.printed_tables())
    apply_edits(night.organiser, "arena", {"weapons": {"rifle": {"strength": 1}}})
    phone = night.phone(owner)
    assert "Tournament rules" in phone.sheet["terms"]
    assert (phone.hp("b1"), phone.sheet["scenery"]["weapons"]["rifle"]["strength"]) == (13, 4)


def test_a_team_carries_only_what_it_owns_within_the_cap(night, owner):
    phone = night.phone(owner)
    rifle = {"side": "blue", "weapon": "rifle"}
    assert phone.refusal("equip", counter=1, **rifle) == "no_such_weapon"
    for _ in range(2):
        buy(owner, night.blue, "rifle")
    Circuit.objects.update(gear_cap=100, gear_loan=0)
    carrier = phone.gear("blue").index(["rifle"]) + 1
    assert phone.refusal("equip", counter=1, **rifle) == "over_cap"
    phone.tap("unequip", counter=carrier, **rifle)
    phone.tap("equip", counter=5, **rifle)
    assert phone.gear("blue") == [[], [], [], [], ["rifle"], []]


def test_the_poorer_side_borrows_gear_and_may_choose_it(night, owner):
    Circuit.objects.update(gear_loan=50)
    buy(owner, night.blue, "bazooka")
    phone = night.phone(owner)
    lent = [(number, slug) for number, gear in enumerate(phone.gear("red"), start=1) for slug in gear]
    assert lent and "of a $100 loan" in phone.sheet["gear"]["red"]["summary"]
    for number, slug in lent:
        phone.tap("unequip", side="red", counter=number, weapon=slug)
    phone.tap("equip", side="red", counter=2, weapon="rifle")
    assert phone.refusal("equip", side="red", counter=3, weapon="pistol") == "no_such_weapon"
    phone.tap("shoot", piece="r2", target="b1", gun="rifle")
    assert not night.red.owned().exists()


def test_the_report_is_filled_in_and_counts_for_careers_only_once_confirmed(night, owner, opponent, career_kills):
    phone = night.phone(owner)
    assert phone.report().json()["code"] == "not_over"
    phone = night.won_by_blue(owner)
    assert phone.report().json()["league"]["report"]["may_confirm"] is False
    report = Report.objects.get()
    assert (report.fixture, report.winner, report.blue_kills, report.red_kills) == (night.fixture, "blue", 1, 0)
    assert phone.report().json()["code"] == "closed"
    assert career_kills() == {}
    reports.confirm_report(opponent, report)
    assert career_kills() == {"Little Joe": 1}
    assert career_kills(None) == {}
    assert Team.objects.get(pk=night.blue.pk).money == 700


def test_careers_follow_a_void_and_a_correction(night, owner, opponent, career_kills):
    phone = night.won_by_blue(owner)
    phone.report()
    reports.confirm_report(opponent, Report.objects.get())
    night.correct(blue_kills=0)
    assert (career_kills(), "differs" in phone.look()["closed"]) == ({}, True)
    night.correct(blue_kills=1)
    assert career_kills() == {"Little Joe": 1}
    night.correct(void=True)
    assert (career_kills(), "voided" in phone.look()["closed"]) == ({}, True)
    night.fixture = night.season.fixtures.unplayed().between(*night.fixture.sides()).get()
    assert night.phone(owner).sheet["seq"] == 0


def test_a_reported_sheet_is_closed_until_the_report_is_taken_back(night, owner):
    phone = night.won_by_blue(owner)
    last = phone.sheet["log"][-1]["key"]
    phone.report()
    assert phone.refusal("undo", key=last) == "closed"
    reports.reject_report(owner, Report.objects.get())
    phone.tap("undo", key=last)


def test_nobody_reports_a_result_that_they_have_not_seen(night, owner, opponent):
    phone, other = night.won_by_blue(owner), night.phone(opponent)
    other.tap("undo", key=other.sheet["log"][-1]["key"])
    other.tap("finish", winner="red")
    assert phone.report().json()["code"] == "stale"
    assert not Report.objects.exists()


def test_an_organiser_who_keeps_the_sheet_for_others_records_it_at_once(night, career_kills):
    assert night.won_by_blue(night.organiser).report().json()["league"]["result"]
    assert career_kills() == {"Little Joe": 1}


def test_a_forfeit_or_an_online_match_closes_the_sheet(night, owner, opponent, career_kills):
    phone = night.phone(owner)
    phone.tap("hurt", piece="b1", target="r1", damage=50)
    match = online.play_fixture(owner, night.fixture)
    for player in (owner, opponent):
        ready(player, match)
    assert (phone.refusal("end"), "online" in phone.look()["closed"]) == ("closed", True)
    results.forfeit(night.organiser, night.fixture, "red")
    assert (phone.refusal("end"), career_kills()) == ("closed", {})


def test_a_sheet_outlives_a_fixture_that_is_removed_and_put_back(night, owner):
    phone = night.phone(owner)
    phone.tap("end")
    Fixture.objects.filter(pk=night.fixture.pk).delete()
    assert "pairings have changed" in phone.look()["closed"]
    night.fixture.save()
    phone.tap("end")
    assert (phone.sheet["round"], Sheet.objects.count()) == (3, 1)


def test_the_fixtures_address_writes_nothing_until_its_button_is_pressed(night, browse, owner):
    client, address = browse(owner), f"/at-the-table/fixtures/{night.fixture.pk}/"
    assert "Play at the table" in client.get(address).text
    assert not Sheet.objects.exists()
    assert client.post(address).url == client.get(address).url == Sheet.objects.get().get_absolute_url()


def test_at_an_event_the_sheet_leads_back_to_the_events_own_page(api, browse, owner, opponent):
    base = f"leagues/{api(owner).post('/api/v1/events/', {'name': 'Club night', 'game': 'paperfield'}).json()['id']}/"
    for user in (owner, opponent):
        api(user).post(f"/api/v1/{base}event/join/", {"name": user.username})
    api(owner).post(f"/api/v1/{base}event/start-round/", {"round": 1})
    page = browse(opponent).post(f"/at-the-table/fixtures/{Fixture.objects.get().pk}/", follow=True)
    assert page.context["page"]["sheet"]["closed"] is None
    assert f'href="/{base}event/"' in page.text
