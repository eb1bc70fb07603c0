import pytest

from games.services import save_board
from leagues.models import League
from leagues.services import create, entries, results, seasons
from leagues.services.withdrawals import withdraw
from matches.services.seating import open_match
from moderation.models import LogLine
from teams.models import LedgerEntry
from tests.support.matches import resign
from tests.support.pages import words


@pytest.fixture
def cup(owner, opponent):
    """A round robin of the opponent's Wolves and two paper teams, in which the Wolves have beaten Wolves II."""
    league = create.create_league(owner, "Cup", "arena", format="round_robin")
    season = league.season
    league.wolves = entries.enter(opponent, season, name="Wolves")
    league.seconds, league.ravens = entries.add_teams(owner, season, ["Wolves II", "Ravens"])
    seasons.start_season(owner, season)
    results.record_paper_result(owner, season, league.wolves, league.seconds, "blue")
    return league


def books():
    return list(LedgerEntry.objects.values_list("pk", "team", "amount", "balance"))


def test_the_owner_hides_and_renames_a_league_through_its_own_route(league, api, admin_user):
    route = f"/api/v1/leagues/{league.pk}/"
    answer = api(admin_user).patch(route, {"public": False, "name": "Plain"}).json()
    assert (answer["public"], answer["hidden"], answer["name"]) == (False, True, "Plain")
    assert api().get(route).status_code == 404
    assert api(admin_user).patch(route, {"purse": 5}).status_code == 403
    assert api(admin_user).patch(route, {"public": True}).json()["public"]
    assert LogLine.objects.count() == 3


def test_an_organiser_cannot_undo_the_hiding_or_bring_anyone_in(league, do, api, owner, outsider):
    do("hide", "league", league, reason="Adverts")
    route = f"/api/v1/leagues/{league.pk}/"
    assert api(owner).patch(route, {"public": True}).json()["public"] is False
    assert api(owner).post(f"{route}organisers/", {"username": "outsider"}).status_code == 403
    assert api(outsider).get(f"{route}?invitation={league.invitation}").status_code == 404
    (told,) = api(owner).get("/api/v1/site/words/").json()["results"]
    assert (told["title"], told["reason"]) == ("The site’s owner has hidden your league “Thursday Club”", "Adverts")


def test_shutting_out_its_maker_unlists_a_league_and_their_challenges(league, do, api, owner, marines, admin_user):
    challenge = open_match(owner, marines)
    do("hide", "player", owner)
    challenge.refresh_from_db()
    assert (api().get("/api/v1/leagues/").json()["results"], challenge.status) == ([], "cancelled")
    do("show", "player", owner)
    assert api().get("/api/v1/leagues/").json()["count"] == 1
    assert do("hide", "player", admin_user, 409)["code"] == "site_owner"


def test_staff_who_are_not_superusers_may_not(league, api, outsider):
    outsider.is_staff = True
    outsider.save()
    assert api(outsider).post(f"/api/v1/site/things/league/{league.pk}/", {"act": "hide"}).status_code == 403
    assert api(outsider).delete(f"/api/v1/leagues/{league.pk}/").status_code == 403


def test_a_refused_act_leaves_no_line_in_the_log(league, do):
    assert do("show", "league", league, 409)["code"] == "already_done"
    assert do("rename", "league", league, 400, name=" ")["code"] == "bad_name"
    assert do("reassign", "league", league, 400, username="nobody")["code"] == "no_such_user"
    assert not LogLine.objects.exists()


def test_renaming_a_team_rewords_the_log_and_ledgers_but_not_a_longer_name(cup, do):
    before = books()
    do("rename", "team", cup.wolves.team, name="Lambs")
    assert any("Lambs beat Wolves II" in line.text for line in cup.season.log.all())
    assert cup.seconds.team.ledger.filter(note="Lost to Lambs").exists()
    assert books() == before
    assert do("rename", "team", cup.wolves.team, 400, name="ravens")["code"] == "name_taken"


def test_a_withdrawal_can_be_taken_back_after_its_team_was_renamed(cup, do, api, owner):
    withdraw(owner, cup.wolves)
    do("rename", "team", cup.wolves.team, name="Lambs")
    assert api(owner).post(f"/api/v1/leagues/{cup.pk}/entries/{cup.wolves.pk}/reinstate/").status_code < 300
    cup.wolves.refresh_from_db()
    assert (cup.wolves.active, cup.wolves.name) == (True, "Lambs")


def test_a_hidden_team_starts_nothing_and_keeps_its_stand_in_name(marines, do, api, owner, admin_user):
    do("hide", "team", marines)
    assert api(owner).post("/api/v1/matches/", {"team": marines.pk}).status_code == 403
    assert api(owner).patch(f"/api/v1/teams/{marines.pk}/", {"name": "Again"}).status_code == 403
    assert api(admin_user).get("/api/v1/site/things/team/?q=tin").json()["results"][0]["name"] == "Tin Hats"
    do("rename", "team", marines, name="Better")
    assert api(owner).get(f"/api/v1/teams/{marines.pk}/").json()["name"] == f"Hidden team {marines.pk}"
    do("show", "team", marines)
    assert api().get(f"/api/v1/teams/{marines.pk}/").json()["name"] == "Better"


def test_deleting_a_team_forfeits_its_fixtures_and_moves_no_money(cup, do, api, opponent):
    before = books()
    do("delete", "team", cup.wolves.team)
    assert books() == before
    assert cup.season.fixtures.between(cup.wolves, cup.ravens).get().result.kind == "forfeit"
    assert api(opponent).get("/api/v1/teams/").json()["results"] == []
    do("show", "team", cup.wolves.team, 404)


def test_deleting_a_team_calls_off_its_live_match_and_frees_the_opponent(live_match, marines, zombies, do):
    do("delete", "team", marines)
    live_match.refresh_from_db()
    zombies.refresh_from_db()
    assert (live_match.status, zombies.at_stake) == ("cancelled", False)


def test_a_team_changes_hands_only_between_matches(live_match, marines, do, owner, outsider):
    assert do("reassign", "team", marines, 409, username="outsider")["code"] == "team_busy"
    resign(live_match, owner)
    assert do("reassign", "team", marines, username="Outsider")["text"] == "Handed the team “Tin Hats” to outsider."
    assert list(outsider.teams.all()) == [marines]


def test_nobody_is_handed_a_second_team_in_one_season(cup, do):
    assert do("reassign", "team", cup.ravens.team, 409, username="opponent")["code"] == "already_entered"


def test_a_new_organiser_takes_over_the_league_and_its_paper_teams(cup, do, api, owner, outsider):
    do("reassign", "league", cup, username="outsider")
    for user, status in ((owner, 403), (outsider, 200)):
        assert api(user).patch(f"/api/v1/leagues/{cup.pk}/", {"description": "Mine"}).status_code == status
        assert api(user).patch(f"/api/v1/teams/{cup.ravens.team_id}/", {"name": "Rooks"}).status_code == status


def test_the_owner_deletes_a_played_private_league_and_its_games_stay_private(cup, api, admin_user, opponent, browse):
    League.objects.update(public=False)
    before = books()
    assert api(admin_user).delete(f"/api/v1/leagues/{cup.pk}/").status_code == 204
    assert (League.objects.count(), books()) == (0, before)
    team = opponent.teams.get()
    assert team.circuit is None
    assert "Won from" in words(browse(opponent).get(team.get_absolute_url()))
    assert "Won from" not in words(browse().get(team.get_absolute_url()))
    assert "Deleted the league “Cup”." in words(browse(admin_user).get("/site/log/"))


def test_a_hidden_board_cannot_be_chosen(marines, do, api, owner):
    board = save_board(owner, "arena", "Mine", marines.rulebook.boards[0].layout)
    do("hide", "board", board)
    answer = api(owner).post("/api/v1/matches/", {"team": marines.pk, "options": {"map": board.slug}})
    assert answer.json()["code"] == "no_such_board"
