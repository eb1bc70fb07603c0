"""Approving an entry or answering a report from a desk that is out of date."""

import re

import pytest

from leagues.queries.moments import moment_of
from leagues.services import reports


def seen_by(page, action):
    """The moment that the form with this action would send."""
    form = page.text.partition(f'{action}"')[2].partition("</form>")[0]
    return re.search(r'name="seen" value="([^"]+)"', form)[1]


@pytest.fixture
def reported(club):
    league = club("BCD")
    league.join("A")
    return league, reports.report_result(league.player("A"), league.season, league["A"], league["B"], "blue")


@pytest.mark.parametrize("answer", ["confirm", "reject"])
@pytest.mark.parametrize(("meanwhile", "answered"), [("CD", True), ("BA", False)])
def test_a_report_waits_if_its_teams_have_had_a_result_since(reported, browse, owner, answer, meanwhile, answered):
    (league, report), client = reported, browse(owner)
    base = f"/leagues/{league.league.pk}/"
    form = {"do": answer, "desk": 1, "seen": seen_by(client.get(f"{base}desk/"), f"reports/{report.pk}/")}
    league.beat(*meanwhile)
    page = client.post(f"{base}reports/{report.pk}/", form, follow=True).text
    assert (league.season.reports.exists(), "Take it back" in page) == (not answered, answered)


def test_a_report_that_is_gone_says_so(reported, browse, owner):
    league, report = reported
    address = f"/leagues/{league.league.pk}/reports/{report.pk}/"
    reports.confirm_report(owner, report)
    assert "has been answered or withdrawn" in browse(owner).post(address, {"do": "confirm"}, follow=True).text
    assert league.points()["A"] == 3


@pytest.mark.parametrize("answer", ["confirm", "reject"])
def test_a_program_may_ask_for_the_same_check(reported, api, owner, answer):
    league, report = reported
    address, moment = f"/api/v1/leagues/{league.league.pk}/reports/{report.pk}/{answer}/", moment_of(league.season)
    league.beat("B", "A")
    assert api(owner).post(address, {"seen": str(moment)}).json()["code"] == "season_moved"
    assert api(owner).post(address).status_code in (201, 204)


def test_an_entry_is_not_approved_into_a_season_that_has_started_since(club, browse, owner):
    league, client = club("AB", format="swiss", approve_entries=True), browse(owner)
    first, second = league.join("C"), league.join("D")
    desk = f"/leagues/{league.league.pk}/desk/"
    moment = seen_by(client.get(desk), "vet/")

    def answer(entry, do):
        return client.post(f"{desk}teams/{entry.pk}/vet/", {"do": do, "seen": moment}, follow=True).text

    league.join("E")
    assert "C is in." in answer(first, "approve")
    assert "no longer waiting" in answer(first, "decline")
    league.start()
    assert "has moved on" in answer(second, "approve")
    assert (league["C"].status, league["D"].status) == ("active", "pending")
