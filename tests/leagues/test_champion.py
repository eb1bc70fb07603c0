"""What decides a title, beyond the arithmetic of the table."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.jobs import follow_matches
from leagues.models import Season
from leagues.queries.pairings import proposed, round_in_review
from leagues.queries.standings import Standings
from leagues.services import create, entries, online, organisers, pairings, points, reports, seasons, withdrawals
from matches.services.seating import ready
from tests.support.matches import resign


@pytest.mark.parametrize(("formula", "byes"), [(2, 2), (1, 3)])
def test_a_round_that_is_called_off_gives_no_bye_unless_the_season_began_under_the_first_formula(club, formula, byes):
    league = club("ABCDE", format="swiss", start=True)
    Season.objects.update(formula=formula)
    for _ in range(2):
        for pair in league.pairs():
            league.draw(*pair)
    seasons.end_stage(league.organiser, league.season)
    assert sum(league.points().values()) == 8 + 3 * byes


def test_the_season_after_one_under_the_first_formula_has_the_latest(club):
    league = club("AB", format="swiss", start=True)
    Season.objects.update(formula=1)
    league.play_out()
    assert seasons.open_next_season(league.organiser, league.league).formula == 2


def test_play_off_places_stay_with_the_drawn_bracket(club):
    league = club("ABCDE", format="round_robin", playoff_teams=4, start=True)
    league.play_out()
    withdrawals.withdraw(league.organiser, league["D"])
    assert Standings(league.season).playoff_places() == {league[name].pk for name in "ABCD"}


def test_points_are_deducted_with_a_reason_that_the_table_shows_and_the_title_follows(club, api, refused):
    league = club("ABC", format="round_robin", start=True)
    league.play_out()
    for amount, reason, code in ((0, "Late", "bad_points"), (0.001, "Late", "bad_points"), (-1, " ", "bad_name")):
        with refused(code):
            points.adjust_points(league.organiser, league["A"], amount, reason)
    base = f"/leagues/{league.league.pk}/"
    body = {"points": -3.5, "reason": "Loaded dice"}
    assert api(league.organiser).post(f"/api/v1{base}entries/{league['A'].pk}/points/", body).status_code == 200
    assert (league.points(), league.champions()) == ({"B": 3, "A": 2.5, "C": 0}, ["B"])
    assert "3.5 points deducted:</b> Loaded dice" in api().get(base).text
    assert api().get(f"/api/v1{base}standings/").json()["results"][1]["adjustments"] == [body]


def test_a_deduction_redraws_play_offs_that_have_not_begun(club):
    league = club("ABC", format="round_robin", playoff_teams=2, start=True)
    league.play_out()
    points.adjust_points(league.organiser, league["B"], -4, "Fielded a ringer")
    assert league.pairs() == {"AC"}


def in_review(league):
    return [str(pairing) for pairing in proposed(round_in_review(league.season))]


def test_pairings_under_review_reach_no_player_until_they_are_published(club, api, refused):
    league = club("ABC", format="swiss", review_pairings=True)
    league.join("D")
    league.start(timezone.now() + timedelta(days=3))
    pairings.swap_teams(league.organiser, league.season, league["C"], league["D"])
    assert in_review(league) == ["A v D", "C v B"]
    player, base = api(league.player("D")), f"/leagues/{league.league.pk}/"
    for address in (base, f"{base}fixtures/", f"{base}log/", f"/leagues/calendar/{league.league.feed_key}.ics"):
        assert "A v D" not in player.get(address).text
    assert player.get(f"/api/v1{base}fixtures/").data["count"] == 0
    assert player.get(f"/api/v1{base}pairings/").status_code == 403
    assert player.post(f"/api/v1{base}entries/{league['D'].pk}/withdraw/", {"preview": True}).status_code == 403
    with refused("no_fixture"):
        league.beat("A", "D")
    assert api(league.organiser).post(f"/api/v1{base}pairings/publish/").status_code == 204
    assert league.to_play() == ["A v D", "C v B"]


def test_pairings_under_review_refuse_a_rematch_and_follow_the_table(club, api):
    league = club("ABCD", format="swiss", swiss_rounds=3, review_pairings=True, start=True)
    pairings.publish_pairings(league.organiser, league.season)
    result = league.beat("A", "C")
    league.beat("B", "D")

    def put(*games):
        body = {"pairings": [{"blue": league[blue].pk, "red": league[red].pk} for blue, red in games]}
        return api(league.organiser).put(f"/api/v1/leagues/{league.league.pk}/pairings/", body).data

    assert (put("AC", "BD")["code"], put("AB")["code"], put("AD", "BC")["round"]) == ("rematch", "bad_pairings", 2)
    assert in_review(league) == ["A v D", "B v C"]
    put("AB", "CD")
    league.correct(result, winner="red")
    create.configure(league.organiser, league.league, review_pairings=False)
    assert league.pairs() == {"BC", "AD"}


def test_a_result_clears_only_a_report_of_the_same_game(club):
    league = club("B")
    league.join("A")
    reports.report_result(league.player("A"), league.season, league["B"], league["A"], "red")
    league.beat("B", "A")
    assert (league.season.reports.count(), "still waiting" in league.log()[-1]) == (1, True)
    league.beat("A", "B")
    assert not league.season.reports.exists()


def test_a_result_fills_the_earliest_leg_whatever_its_colours_and_says_so(club):
    league = club("ABCD", format="double_round_robin", start=True)
    assert league.beat("D", "A").fixture.round.number == 1
    assert league.log()[-1].endswith("D beat A. It fills their game in Round 1.")


def test_results_entered_before_a_knockouts_draw_fill_its_ties(club):
    league = club("ABCD", format="knockout")
    league.draw("A", "D")
    for pair in ("DA", "BC", "DB"):
        league.beat(*pair)
    money = league.money()
    league.start()
    assert (league.champions(), league.money()) == (["D"], money)


def test_a_knockout_is_not_drawn_around_a_result_that_fits_no_tie(club, refused):
    league = club("ABCD", format="knockout")
    league.beat("A", "B")
    with refused("not_in_draw"):
        league.start()


@pytest.mark.parametrize(("format", "most"), [("round_robin", 1), ("double_round_robin", 2), ("swiss", 1)])
def test_a_pair_has_no_more_games_before_the_draw_than_after_it(club, refused, format, most):
    league = club("ABCD", format=format)
    void = league.beat("A", "B")
    league.correct(void, void=True)
    for _ in range(most):
        league.beat("A", "B")
    with refused("no_fixture"):
        league.beat("B", "A")
    with refused("too_many_games"):
        league.correct(void, void=False)
    league.start()
    with refused("redrawn"):
        league.correct(void, void=False)


def test_an_open_season_with_repeated_games_cannot_be_drawn_as_a_round_robin(club, refused):
    league = club("ABC")
    league.beat("A", "B")
    league.beat("A", "B")
    create.configure(league.organiser, league.league, format="round_robin")
    with refused("too_many_games"):
        league.start()


def test_a_game_may_be_dated_months_ahead_but_not_years(club, refused):
    league = club("AB")
    with refused("bad_date"):
        league.beat("A", "B", played_at=timezone.now() + timedelta(days=367))
    assert league.beat("A", "B", played_at=timezone.now() + timedelta(days=100)).played_at > timezone.now()


def test_an_organiser_plays_a_paper_teams_side_against_the_computer(club, refused, browse, opponent, outsider):
    league = club("A", format="round_robin")
    entries.add_team(league.organiser, league.season, "Robot", computer="easy")
    organisers.add_organiser(league.organiser, league.league, opponent.username)
    league.start()
    fixture = league.fixture("A", "Robot")
    assert "Play it online" in browse(opponent).get(f"/leagues/{league.league.pk}/fixtures/{fixture.pk}/").text
    with refused("not_your_game"):
        online.play_fixture(outsider, fixture)
    online.play_fixture(opponent, fixture)
    match = ready(league.organiser, online.play_fixture(league.organiser, fixture))
    assert online.play_fixture(opponent, fixture).seats.get(team__name="A").user == league.organiser
    assert browse(league.organiser).get(match.get_absolute_url()).status_code == 200
    resign(match, league.organiser)
    follow_matches()
    assert (league.champions(), league.money()["A"]) == (["Robot"], 100)
    seasons.open_next_season(league.organiser, league.league)
    league.start()
    league.beat("A", "Robot")
    assert league.champions() == ["A"]


@pytest.mark.parametrize("final_played", [False, True])
def test_a_walkover_is_played_once_its_team_is_reinstated_unless_the_next_tie_has_been(club, refused, final_played):
    league = club("ABCDEFGH", format="knockout", start=True)
    league.beat("A", "H")
    withdrawals.withdraw(league.organiser, league["A"])
    withdrawal = league.last_act()
    for winner, loser in ("DE", "BG", "CF", "BC"):
        league.beat(winner, loser)
    if final_played:
        league.beat("B", "D")
        with refused("too_late"):
            league.take_back(withdrawal)
    else:
        league.take_back(withdrawal)
        assert league.pairs() == {"AD"}
