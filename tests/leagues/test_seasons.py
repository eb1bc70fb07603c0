from collections import Counter

import pytest

from games.models import Weapon
from leagues.queries.standings import Standings
from leagues.services import create, entries, results, seasons, withdrawals
from leagues.services.leaving import export_leagues, leave_all_leagues
from leagues.services.organisers import add_organiser, remove_organiser


@pytest.mark.parametrize("by_forfeit", [False, True])
def test_head_to_head_orders_the_table_and_the_play_offs_leave_it_alone(club, by_forfeit):
    league = club("DCBA", format="round_robin", playoff_teams=4, start=True)
    league.forfeit("B", "A") if by_forfeit else league.beat("A", "B")
    for game in ("AC", "BC", "BD", "DA", "CD"):
        league.beat(*game)
    assert league.order() == "ABCD"
    assert {row.line.decided_by for row in Standings(league.season).rows} == {"head_to_head"}
    points = league.points()
    for game in ("DA", "CB", "DC"):
        league.beat(*game)
    assert (league.order(), league.points(), league.champions()) == ("ABCD", points, ["D"])


def test_five_teams_play_five_rounds_and_ten_games_with_a_bye_each_that_moves_nothing(club):
    league = club("ABCDE", format="round_robin", start=True)
    byes = Counter(fixture.blue.name for fixture in league.season.fixtures.filter(bye=True))
    assert (league.season.rounds.count(), len(league.to_play()), byes) == (5, 10, Counter("ABCDE"))
    assert (set(league.money().values()), set(league.points().values())) == ({350}, {0})
    league.play_out()
    assert (league.season.finished, league.champions()) == (True, ["A"])


def test_a_forfeit_settles_like_a_resignation_unless_waived_and_a_double_one_moves_nothing(club):
    league = club("ABCDEF", format="round_robin", purse=150, start=True)
    league.forfeit("F", "A")
    league.forfeit("E", "B", waive=True)
    results.forfeit(league.organiser, league.fixture("C", "D"), "both")
    assert league.money() == {"A": 850, "B": 350, "C": 350, "D": 350, "E": 350, "F": 100}
    assert league.points() == {"A": 3, "B": 3, "C": 0, "D": 0, "E": 0, "F": 0}


def test_a_pair_cannot_play_more_often_than_its_fixtures(club, refused):
    league = club("ABC", format="double_round_robin", start=True)
    league.beat("A", "B")
    league.beat("A", "B")
    with refused("no_fixture"):
        league.beat("B", "A")


def test_results_entered_before_the_draw_fill_their_fixtures(club):
    league = club("ABC", format="round_robin")
    league.beat("C", "A")
    league.start()
    assert (league.to_play(), league.points()["C"]) == (["B v C", "A v B"], 3)


def test_a_drawn_tie_is_replayed_with_colours_swapped(club):
    league = club("AB", format="knockout", start=True)
    league.draw("A", "B")
    assert league.to_play() == ["B v A"]
    league.draw("B", "A")
    assert league.to_play() == ["A v B"]
    league.beat("B", "A")
    assert league.champions() == ["B"]


def test_a_knockout_gives_byes_to_the_top_seeds(club):
    league = club("ABCDE", format="knockout")
    entries.set_seeds(league.organiser, league.season, [league[name].pk for name in "EDCBA"])
    league.start()
    assert league.to_play() == ["B v A", "D v C"]
    league.play_out()
    assert (league.champions(), league.season.circuit.results.count()) == (["A"], 4)


def test_a_double_forfeit_in_a_knockout_gives_the_next_opponent_a_walkover(club):
    league = club("ABCD", format="knockout", start=True)
    results.forfeit(league.organiser, league.fixture("A", "D"), "both")
    league.beat("C", "B")
    assert league.champions() == ["C"]


@pytest.mark.parametrize("annul", [False, True])
def test_a_team_that_leaves_a_knockout_between_ties_gives_a_walkover(club, annul):
    league = club("ABCD", format="knockout", start=True)
    league.beat("A", "D")
    withdrawals.withdraw(league.organiser, league["A"], annul=annul)
    league.beat("C", "B")
    assert league.champions() == ["C"]


def test_swiss_pairs_each_round_when_the_last_is_done_and_a_bye_scores(club):
    league = club("ABCDE", format="swiss", start=True)
    assert (league.to_play(), league.points()["E"]) == (["A v C", "D v B"], 3)
    league.beat("A", "C")
    assert league.to_play() == ["D v B"]
    league.play_out()
    pairs = [frozenset(pair) for pair in league.season.circuit.results.values_list("blue", "red")]
    assert (league.season.finished, len(pairs), len(set(pairs))) == (True, 6, 6)


def test_swiss_takes_a_latecomer_and_refuses_more_rounds_than_opponents(club, refused):
    with refused("too_many_rounds"):
        club("AB", format="swiss", swiss_rounds=2, start=True)
    league = club("ABC", format="swiss", start=True)
    league.join("D")
    league.beat("A", "B")
    assert sorted("".join(league.to_play()).replace(" v ", "")) == list("ABCD")


def after_two_games(club):
    league = club("ABCDE", format="round_robin")
    league.join("F")
    league.start()
    league.beat("F", "A")
    league.beat("D", "F")
    return league


def test_a_leaver_can_have_its_games_annulled_in_the_table(club):
    league = after_two_games(club)
    money = league.money()
    withdrawals.withdraw(league.organiser, league["F"], annul=True)
    assert (league.points(), league.money()) == (dict.fromkeys("ABCDE", 0), money)
    assert (len(league.to_play()), league["F"].team.circuit) == (10, None)


def test_a_leaver_can_forfeit_the_rest(club):
    league = after_two_games(club)
    withdrawals.withdraw(league.organiser, league["F"])
    assert league.points() == {"A": 0, "B": 3, "C": 3, "D": 3, "E": 3, "F": 3}
    assert (len(league.to_play()), league["F"].team.circuit, league.money()["B"]) == (10, None, 450)


def test_a_player_may_leave_but_not_annul_or_waive(club, refused):
    league = after_two_games(club)
    for favour in ("annul", "waive"):
        with refused("not_organiser"):
            withdrawals.withdraw(league.player("F"), league["F"], **{favour: True})
    withdrawals.withdraw(league.player("F"), league["F"])
    assert league["F"].status == "withdrawn"


def test_a_reserve_takes_over_a_place_with_its_points_but_its_own_money(club):
    league = after_two_games(club)
    leaver, reserve = league["F"].team, league.join("G")
    assert reserve.status == "pending"
    withdrawals.replace(league.organiser, league["F"], reserve=reserve)
    leaver.refresh_from_db()
    assert (league.points()["G"], league.money()["G"], leaver.circuit, leaver.money) == (3, 350, None, 100)
    league.beat("G", "B")
    assert league.points()["G"] == 6


def test_entries_wait_for_approval_and_a_declined_team_is_free(club, refused):
    league = club("A", approve_entries=True)
    league.join("B")
    declined = league.join("C")
    with refused("not_playing"):
        league.beat("A", "B")
    entries.approve(league.organiser, league["B"])
    withdrawals.withdraw(league.organiser, declined)
    declined.team.refresh_from_db()
    assert (league.order(), declined.team.circuit) == ("AB", None)


def test_leaving_and_entering_afresh_needs_approval(club, opponent):
    league = club("A")
    league.join("B", opponent)
    league.beat("A", "B")
    withdrawals.withdraw(opponent, league["B"])
    assert league.join("C", opponent).status == "pending"


def test_an_existing_team_enters_only_where_allowed_and_only_one_league(club, refused, zombies, outsider):
    def enter(league, user=zombies.owner):
        return entries.enter(user, league.season, team=zombies)

    with refused("fresh_only"):
        enter(club())
    with refused("wrong_game"):
        enter(club(game="paperfield", fresh_teams_only=False))
    with refused("not_your_team"):
        enter(club(fresh_teams_only=False), outsider)
    assert enter(club(fresh_teams_only=False)).active
    with refused("team_busy"):
        enter(club(fresh_teams_only=False))


def test_names_are_unique_in_a_league_even_after_a_withdrawal_and_never_draw(club, refused):
    league = club("A")
    league.join("Müller")
    league.beat("A", "Müller")
    withdrawals.withdraw(league.organiser, league["Müller"])
    for name, code in (("a", "name_taken"), ("MÜLLER", "name_taken"), ("Draw", "bad_name")):
        with refused(code):
            entries.add_team(league.organiser, league.season, name)
    assert club(["Müller"]).order() == "Müller"


def test_changing_the_starting_money_before_the_first_game_reaches_teams_already_in(club):
    league = club("AB")
    create.configure(league.organiser, league.league, starting_money=500, losers_grant=40)
    league.beat("A", "B")
    create.configure(league.organiser, league.league, starting_money=100)
    assert league.money() == {"A": 1000, "B": 40}
    assert league.log()[-3] == "Changed the settings: starting money $500; loser's grant $40."


def test_the_format_is_fixed_once_the_fixtures_are_drawn(club, refused):
    league = club("AB")
    create.configure(league.organiser, league.league, format="swiss")
    league.start()
    with refused("already_drawn"):
        create.configure(league.organiser, league.league, name="Renamed", format="open")
    league.league.refresh_from_db()
    assert league.league.name == "Tuesday Club"


def test_pinned_tables_keep_their_prices_until_the_next_season(club):
    league, unpinned = club("AB", pin_tables=True), club("A")
    Weapon.objects.filter(slug="rifle").update(price=70)
    for each in (league, unpinned):
        each.buy("A", "rifle")
    assert (league.money()["A"], unpinned.money()["A"]) == (260, 280)
    seasons.end_stage(league.organiser, league.season)
    seasons.open_next_season(league.organiser, league.league)
    league.buy("A", "rifle")
    assert league.money()["A"] == 280


def test_an_open_season_ends_when_told_and_level_teams_share_the_title(club):
    league = club("ABC")
    league.draw("A", "B")
    seasons.end_stage(league.organiser, league.season)
    assert league.log()[-1] == "Season 1 is over. A and B share the title."


@pytest.mark.parametrize(
    ("teams", "money"), [("carry", {"B": 700, "A": 100}), ("reset", {"B": 350, "A": 350}), ("none", {})]
)
def test_the_next_season_carries_teams_over_or_resets_them(club, teams, money):
    league = club("A", format="round_robin")
    league.join("B")
    league.start()
    league.beat("B", "A")
    first = league.season
    assert league["B"].team.circuit is None
    seasons.open_next_season(league.organiser, league.league, teams)
    assert list(league.money().items()) == list(money.items())
    assert all(entry.team.circuit == league.season.circuit for entry in league.season.entries.all())
    assert [(row.entry.name, row.entry.money) for row in Standings(first).rows] == [("B", 700), ("A", 100)]


def test_a_team_that_has_joined_another_league_is_not_carried_over(club):
    league = club("A", format="round_robin")
    league.join("B")
    league.start()
    league.beat("B", "A")
    entries.enter(league.player("B"), club(fresh_teams_only=False).season, team=league["B"].team)
    seasons.open_next_season(league.organiser, league.league, "carry")
    assert (league.order(), league.log()[-1][:24]) == ("A", "B was not brought along.")


def test_co_organisers_keep_the_paper_teams_and_the_last_cannot_step_down(club, refused, opponent, owner):
    league = club("A")
    add_organiser(owner, league.league, "OPPONENT")
    remove_organiser(opponent, league.league, owner)
    with refused("not_your_team"):
        league.buy("A", "rifle")
    league.organiser = opponent
    league.buy("A", "rifle")
    with refused("last_organiser"):
        remove_organiser(opponent, league.league, opponent)


def test_a_departing_players_results_stay_and_the_rest_are_forfeited(club):
    league = after_two_games(club)
    assert export_leagues(league.player("F"))[0]["entries"][0]["team"] == "F"
    leave_all_leagues(league.player("F"))
    assert (league.points()["F"], league.points()["B"], len(league.to_play())) == (3, 3, 10)


def test_a_departing_organisers_league_goes_to_a_player_or_else_ends(club, owner):
    with_player, without = after_two_games(club), club("AB")
    without.beat("A", "B")
    leave_all_leagues(owner)
    assert list(with_player.league.organisers.all()) == [with_player.player("F")]
    assert (with_player.season.finished, without.season.finished, without.champions()) == (False, True, ["A"])
    assert not with_player.season.log.filter(by=owner).exists()
