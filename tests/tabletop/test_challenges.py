"""A sheet in an open season, which has no fixtures until two teams choose to play."""

import pytest

from leagues.models import Fixture, Report
from leagues.services import create, entries, online, reports
from leagues.services.locking import move_on
from matches.services.seating import cancel
from tabletop.models import Sheet
from tests.tabletop.pad import Phone


@pytest.fixture
def teams(admin_user, owner, opponent):
    league = create.create_league(admin_user, "Ladder", "arena", format="open", public=False)
    made = {
        name: entries.enter(user, league.season, name=name, invitation=league.invitation)
        for user, name in ((owner, "Ravens"), (opponent, "Wolves"))
    }
    made["Moles"] = entries.add_team(admin_user, league.season, "Moles")
    return made


def test_two_players_share_one_sheet_until_it_is_confirmed(teams, api, owner, opponent):
    phone = Phone.opening(api(owner), opponent=teams["Wolves"].pk)
    assert Phone.opening(api(opponent), opponent=teams["Ravens"].pk).route == phone.route
    phone.tap("finish", winner="blue")
    phone.report()
    reports.confirm_report(opponent, Report.objects.get())
    assert "counts in the league" in phone.look()["closed"]
    again = Phone.opening(api(owner), opponent=teams["Wolves"].pk)
    assert (again.sheet["seq"], again.sheet["you"]) == (0, ["red"])


def test_the_page_offers_paper_teams_too_and_a_wrong_choice_is_called_off(teams, browse, owner):
    client, league = browse(owner), teams["Moles"].season.league
    address = f"/at-the-table/leagues/{league.pk}/"
    assert address in client.get(league.get_absolute_url()).text
    assert [str(rival) for rival in client.get(address).context["rivals"]] == ["Moles", "Wolves"]
    page = client.post(address, {"opponent": teams["Moles"].pk}, follow=True)
    sheet = page.context["page"]["sheet"]
    assert sheet["league"]["may_call_off"]
    assert client.post("/at-the-table/delete/", {"sheet": sheet["id"]}).url == league.get_absolute_url()
    assert not (Sheet.objects.exists() or Fixture.objects.exists())


def test_dice_that_were_seen_cannot_be_thrown_away(teams, api, owner):
    phone = Phone.opening(api(owner), opponent=teams["Wolves"].pk)
    phone.tap("undo", key=phone.tap("break_off", piece="b1")["key"])
    assert api(owner).delete(phone.route).json()["code"] == "begun"


def test_an_online_match_that_is_cancelled_is_no_way_out_of_a_game_at_the_table(teams, api, owner, opponent):
    phone = Phone.opening(api(owner), opponent=teams["Wolves"].pk)
    phone.tap("hurt", target="r1", damage=5)
    cancel(online.play_fixture(opponent, Fixture.objects.get()))
    move_on(teams["Wolves"].season)
    assert list(Fixture.objects.values_list("match", flat=True)) == [None]
    phone.tap("end")


def test_a_refused_challenge_leaves_no_fixture(teams, api, admin_user, owner, outsider):
    computer = entries.add_team(admin_user, teams["Moles"].season.league.season, "Tin", computer="easy")
    for user, rival, code in (
        (owner, computer, "computer_team"),
        (owner, teams["Ravens"], "same_team"),
        (admin_user, teams["Ravens"], "not_entered"),
        (outsider, teams["Ravens"], "not_found"),
    ):
        assert api(user).post("/api/v1/status-sheets/", {"opponent": rival.pk}).json()["code"] == code
    assert not Fixture.objects.exists()
