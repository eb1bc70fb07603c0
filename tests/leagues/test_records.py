"""Money, names and access, as teams come and go."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.services import entries, money, organisers, seasons, withdrawals
from teams.services import shop
from teams.services.create import rename_team


@pytest.mark.parametrize("returned_first", [False, True])
def test_gear_cannot_shelter_money_from_a_forfeit_that_is_corrected_to_move_it(club, refused, owner, returned_first):
    league = club("ABC", format="round_robin", start=True)
    league.buy("A", "sniper", "rifle")
    team = league["A"].team
    sniper = team.owned().first().pk
    result = league.forfeit("A", "B", waive=True)
    if returned_first:
        shop.give_back(owner, team, sniper)
    league.correct(result, moves_money=True)
    with refused("not_returnable"):
        shop.give_back(owner, team, sniper)
    assert (league.money(), team.owned().count()) == ({"A": 100, "B": 420, "C": 350}, 2)


def test_a_fined_team_cannot_leave_and_come_back_with_fresh_money_unapproved(club, opponent):
    league = club(format="round_robin")
    money.adjust_money(league.organiser, league.join("A", opponent), -300, "Late")
    withdrawals.withdraw(opponent, league["A"])
    assert league.join("B", opponent).status == "pending"


def test_the_money_history_ends_with_any_fines(club, api):
    league = club("AB")
    league.beat("A", "B")
    money.adjust_money(league.organiser, league["A"], -50, "Late")
    rows = api().get(f"/api/v1/leagues/{league.league.pk}/money/").data["results"]
    assert [row["balances"] for row in rows] == [[350, 700, 650], [350, 100]]
    chart = api().get(f"/leagues/{league.league.pk}/money/").context["chart"]
    assert chart.series[0].points[0].label == "A: $650 now"


def test_a_renamed_team_keeps_one_name_in_its_past_season(club, api):
    league = club("B", format="round_robin")
    league.join("Ravens")
    league.start()
    result = league.beat("Ravens", "B")
    rename_team(league.player("Ravens"), league["Ravens"].team, "Crows")
    client, base = api(league.organiser), f"/leagues/{league.league.pk}/"
    pages = [base + route for route in ("", "results/", "fixtures/", f"results/{result.pk}/")]
    for address in (*pages, f"/api/v1{base}results/"):
        text = client.get(address).text
        assert ("Ravens" in text, "Crows" in text) == (True, False), address


@pytest.mark.parametrize("teams", ["reset", "carry"])
def test_a_reserve_is_still_a_reserve_in_the_next_season(club, api, opponent, teams):
    league = club("AB", format="round_robin", public=False, start=True)
    league.join("R", opponent, invitation=league.league.invitation)
    league.play_out()
    assert "Reserves who did not get a place: R." in api(opponent).get(f"/leagues/{league.league.pk}/").text
    seasons.open_next_season(league.organiser, league.league, teams)
    entries.approve(league.organiser, league["R"])
    assert (league.order(), league.player("R"), league["R"].team.circuit) == ("ABR", opponent, league.season.circuit)


def test_opening_a_season_takes_as_many_queries_for_more_teams(club):
    counts = []
    for names in ("AB", "ABCDEFGH"):
        league = club(names)
        seasons.end_stage(league.organiser, league.season)
        with CaptureQueriesContext(connection) as queries:
            seasons.open_next_season(league.organiser, league.league)
        counts.append(len(queries))
        assert league.money() == dict.fromkeys(names, 350)
    assert counts[0] == counts[1]


@pytest.fixture
def private(club, opponent):
    league = club("BC", format="round_robin", public=False)
    league.join("A", opponent, invitation=league.league.invitation)
    league.start()
    league.beat("A", "B")
    return league


def test_a_removed_player_loses_a_private_league_until_reinstated(private, api, opponent, refused):
    address = f"/api/v1/leagues/{private.league.pk}/"
    withdrawals.withdraw(private.organiser, private["A"])
    assert (api(opponent).get(address).status_code, api(opponent).get("/api/v1/leagues/").data["count"]) == (404, 0)
    with refused("needs_invitation"):
        private.join("Again", opponent)
    private.take_back()
    assert api(opponent).get(address).data["calendar"]


@pytest.mark.parametrize("how", ["replaced", "left"])
def test_a_former_player_reads_a_private_league_but_gets_no_new_calendar(private, api, opponent, how):
    if how == "replaced":
        withdrawals.replace(private.organiser, private["A"], name="N")
    else:
        withdrawals.withdraw(opponent, private["A"])
    organisers.renew_links(private.organiser, private.league)
    private.league.refresh_from_db()
    private.join("Again", opponent)
    base = f"/leagues/{private.league.pk}/"
    for address in (f"{base}about/", f"{base}fixtures/", f"/api/v1{base}"):
        response = api(opponent).get(address)
        assert (response.status_code, private.league.feed_key in response.text) == (200, False), address
