from datetime import timedelta

import pytest
from django.utils import timezone

from leagues import jobs
from leagues.queries.holdups import holdups
from leagues.services import entries, online, reports, withdrawals
from matches.models import Match
from matches.services.seating import leave, open_match, ready
from tests.support.matches import resign, start_match


@pytest.fixture
def players(club):
    def with_players(names, **settings):
        league = club(**settings)
        for name in names:
            league.join(name)
        if league.season.stage == "entries":
            league.start()
        return league

    return with_players


def test_a_fixture_becomes_one_match_under_the_leagues_rules(players):
    clock = {"kind": "live", "minutes": 10, "increment": 5}
    league = players("AB", format="round_robin", options={"map": "pit", "mode": "orbs"}, clock=clock, public=True)
    match = online.play_fixture(league.player("B"), league.fixture("A", "B"))
    assert online.play_fixture(league.player("A"), league.fixture("A", "B")) == match
    assert (str(match), match.staked, match.options["map"], match.clock) == ("A v B", True, "pit", clock)


def test_an_online_match_counts_the_moment_it_ends_and_the_last_crowns_the_champion(players):
    league = players("AB", format="round_robin", purse=150)
    resign(league.begin_online("A", "B"), league.player("A"))
    assert (league.points(), league.money()) == ({"B": 3, "A": 0}, {"A": 100, "B": 850})
    jobs.follow_matches()
    jobs.follow_matches()
    assert (league.champions(), league["A"].team.circuit) == (["B"], None)
    assert sum("is over" in line for line in league.log()) == 1


def test_an_online_play_off_never_shows_in_the_table(players):
    league = players("AB", format="round_robin", playoff_teams=2)
    league.beat("A", "B")
    resign(league.begin_online("A", "B"), league.player("A"))
    assert league.points() == {"A": 3, "B": 0}


def test_a_league_team_plays_for_stakes_only_there_until_it_leaves(players, refused):
    league = players("AB")
    resign(start_match(league["A"].team, league["B"].team, staked=False), league.player("B"))
    assert league.points() == {"A": 0, "B": 0}
    team = league["A"].team
    with refused("league_team"):
        open_match(team.owner, team)
    withdrawals.withdraw(team.owner, league["A"])
    assert open_match(team.owner, team).staked


def test_challenges_in_an_open_season_alternate_colours(players):
    league = players("AB")
    assert [str(league.win_online("A", "B")) for _ in range(3)] == ["A v B", "B v A", "A v B"]
    assert league.points() == {"A": 9, "B": 0}


def test_nobody_starts_other_peoples_games(players, refused):
    league = players("ABC")
    with refused("not_your_game"):
        online.challenge(league.player("C"), league.season, league["A"], league["B"])
    assert not Match.objects.exists()


def test_a_match_left_before_it_starts_leaves_the_fixture_to_play(players):
    league = players("AB", format="round_robin")
    first = online.play_fixture(league.player("A"), league.fixture("A", "B"))
    leave(league.player("B"), first)
    assert online.play_fixture(league.player("A"), league.fixture("A", "B")) != first


def test_a_forfeit_stops_a_live_match_but_a_paper_result_cannot(players, refused):
    league = players("ABC", format="round_robin")
    match = league.begin_online("A", "B")
    with refused("being_played"):
        league.beat("A", "B")
    league.forfeit("B", "A")
    match.refresh_from_db()
    assert (match.status, league["A"].team.at_stake, league.money()["A"]) == ("cancelled", False, 700)


def test_a_match_that_has_just_ended_cannot_be_forfeited_as_well(players, refused):
    league = players("ABC", format="round_robin")
    resign(league.begin_online("A", "B"), league.player("A"))
    with refused("not_to_play"):
        league.forfeit("B", "A")


def test_the_gear_cap_limits_what_is_fielded(players, refused):
    league = players("AB", format="round_robin", gear_cap=100)
    league.buy("A", "sniper")
    match = online.play_fixture(league.player("A"), league.fixture("A", "B"))
    with refused("over_cap"):
        ready(league.player("A"), match, {"blue": [[league["A"].team.equipment.get().pk]]})


def with_computers(league, names):
    for name in names:
        entries.add_team(league.organiser, league.season, name, computer="easy")
    league.start()
    return league


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_computers_start_their_own_fixtures_once_and_a_round_at_a_time(club, game):
    with_computers(club(game=game, format="round_robin"), "ABCD")
    jobs.play_computer_fixtures()
    jobs.play_computer_fixtures()
    assert sorted((str(match), match.status) for match in Match.objects.all()) == [("A v D", "live"), ("B v C", "live")]


def test_a_player_who_never_gets_ready_cannot_keep_a_computer_waiting(club):
    league = club(format="round_robin")
    league.join("A")
    with_computers(league, "BC")
    idle = online.play_fixture(league.player("A"), league.fixture("A", "B"))
    jobs.play_computer_fixtures()
    assert not Match.objects.filter(status="live").exists()
    Match.objects.update(created_at=timezone.now() - timedelta(hours=1))
    jobs.play_computer_fixtures()
    idle.refresh_from_db()
    assert (idle.status, str(Match.objects.get(status="live"))) == ("cancelled", "B v C")


def report(league, winner, loser):
    return reports.report_result(league.player(winner), league.season, league[winner], league[loser], "blue")


def test_a_reported_game_counts_once_the_opponent_confirms_it(players, refused):
    league = players("ABC", format="round_robin")
    claim = report(league, "A", "B")
    with refused("already_reported"):
        report(league, "B", "A")
    for name in "AC":
        with refused("not_yours_to_confirm"):
            reports.confirm_report(league.player(name), claim)
    assert league.points()["A"] == 0
    again = league.season.reports.get()
    reports.confirm_report(league.player("B"), claim)
    with refused("gone"):
        reports.confirm_report(league.player("B"), again)
    assert (league.points()["A"], league.money()["A"], league.fixture("A", "B")) == (3, 700, None)


def test_a_disputed_report_goes_to_the_organiser(players):
    league = players("AB")
    reports.reject_report(league.player("B"), report(league, "A", "B"))
    assert league.season.reports.get().disputed
    reports.reject_report(league.organiser, league.season.reports.get())
    assert (league.season.reports.count(), league.points()["A"]) == (0, 0)


def test_a_reported_game_that_the_organiser_also_enters_counts_once(players):
    league = players("AB")
    report(league, "A", "B")
    league.beat("A", "B")
    assert not league.season.reports.exists()


def test_the_organiser_sees_who_is_holding_a_round_up(players):
    league = players("ABCDEFGH", format="round_robin")
    online.play_fixture(league.player("A"), league.fixture("A", "H"))
    league.begin_online("B", "G")
    report(league, "F", "C")
    assert [([entry.name for entry in holdup.waiting_on], holdup.why) for holdup in holdups(league.season)] == [
        (["H"], "Not turned up yet"),
        (["B"], "Being played, and it is their move"),
        (["C"], "A reported result needs confirming"),
        (["D", "E"], "Not turned up yet"),
    ]
