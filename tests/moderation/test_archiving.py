"""What players and organisers can put away or delete by themselves."""

from leagues.models import League
from leagues.services import entries, online, results, seasons
from leagues.services.create import create_league
from matches.services.seating import open_match
from tests.support.matches import resign
from tests.support.pages import words


def names(client, route):
    return [each["name"] for each in client.get(f"/api/v1/{route}").json()["results"]]


def test_an_archived_team_is_out_of_lists_and_play_until_it_is_brought_back(marines, api, owner):
    client, route = api(owner), f"/api/v1/teams/{marines.pk}/archive/"
    assert client.post(route).json()["archived"]
    assert (names(client, "teams/"), names(client, "teams/?archived=true")) == ([], ["Tin Hats"])
    assert "Tin Hats" not in words(client.get("/play/new/"))
    assert client.post("/api/v1/matches/", {"team": marines.pk}).json()["code"] == "archived"
    client.post(route, {"archived": False})
    assert client.post("/api/v1/matches/", {"team": marines.pk}).status_code == 201


def test_a_team_in_a_match_or_a_league_is_neither_archived_nor_deleted(marines, league, api, owner):
    open_match(owner, marines)
    for team in (marines, entries.enter(owner, league.season, name="Entered").team):
        assert api(owner).post(f"/api/v1/teams/{team.pk}/archive/").json()["code"] == "team_busy"
        assert api(owner).delete(f"/api/v1/teams/{team.pk}/").json()["code"] == "team_busy"


def test_a_team_that_has_only_shopped_can_be_deleted(marines, api, owner):
    client, route = api(owner), f"/api/v1/teams/{marines.pk}/"
    client.post(f"{route}purchases/", {"weapon": "rifle"})
    assert [client.delete(route).status_code, client.delete(route).status_code] == [204, 404]
    assert names(client, "teams/") == names(client, "teams/?archived=true") == []


def test_a_team_that_has_played_cannot_be_deleted(live_match, marines, api, owner):
    resign(live_match, owner)
    assert api(owner).delete(f"/api/v1/teams/{marines.pk}/").json()["code"] == "has_played"


def test_deleting_a_campaigns_unplayed_team_ends_the_campaign(api, owner):
    client = api(owner)
    campaign = client.post("/api/v1/campaigns/", {"game": "arena"}).json()
    assert client.delete(f"/api/v1/teams/{owner.teams.get().pk}/").status_code == 204
    assert client.get(f"/api/v1/campaigns/{campaign['id']}/").status_code == 404


def test_an_organiser_deletes_a_drawn_league_before_its_first_game(api, owner, opponent):
    league = create_league(owner, "Cup", "arena", format="round_robin")
    ours, theirs = (entries.enter(user, league.season, name=user.username) for user in (owner, opponent))
    entries.add_team(owner, league.season, "Paper")
    seasons.start_season(owner, league.season)
    match = online.play_fixture(owner, league.season.fixtures.between(ours, theirs).get())
    assert api(opponent).delete(f"/api/v1/leagues/{league.pk}/").status_code == 403
    assert api(owner).delete(f"/api/v1/leagues/{league.pk}/").status_code == 204
    match.refresh_from_db()
    assert (League.objects.count(), match.status) == (0, "cancelled")
    assert "Paper " not in words(api(owner).get("/teams/")).replace("Paperworlds", "")
    assert api(opponent).post("/api/v1/matches/", {"team": theirs.team_id}).status_code == 201


def test_an_organiser_cannot_delete_a_league_with_a_result(league, api, owner):
    results.record_paper_result(owner, league.season, *entries.add_teams(owner, league.season, "AB"), "draw")
    assert api(owner).delete(f"/api/v1/leagues/{league.pk}/").json()["code"] == "has_played"


def test_archiving_ends_the_season_only_if_asked_and_all_of_it_can_be_undone(league, api, owner, opponent):
    entry = entries.enter(opponent, league.season, name="Wolves")
    client, route = api(owner), f"/api/v1/leagues/{league.pk}/"
    assert client.post(f"{route}archive/").json()["code"] == "season_running"
    assert client.post(f"{route}archive/", {"end_season": True}).json()["stage"] == "finished"
    assert names(api(), "leagues/") == names(client, "leagues/") == []
    assert names(client, "leagues/?archived=true") == ["Thursday Club"]
    assert api().get(f"{route}standings/").status_code == 200
    assert client.patch(route, {"name": "New"}).json()["code"] == "archived"
    assert opponent.teams.get().circuit is None
    client.post(f"{route}archive/", {"archived": False})
    assert client.post(f"{route}acts/{league.season.acts.first().pk}/take-back/").status_code < 300
    entry.refresh_from_db()
    assert (league.season.finished, entry.has_left, names(api(), "leagues/")) == (False, False, ["Thursday Club"])
