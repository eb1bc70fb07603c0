import pytest

from campaigns.access import campaign_games
from campaigns.models import Campaign
from teams.models import Circuit
from tests.campaigns.bouts import lose, win

pytestmark = pytest.mark.django_db

CAMPAIGNS = "/api/v1/campaigns/"


@pytest.mark.parametrize("game", campaign_games())
def test_a_campaign_is_started_read_and_played(api, owner, game):
    client = api(owner)
    made = client.post(CAMPAIGNS, {"game": game}, format="json")
    body = made.json()
    route = f"{CAMPAIGNS}{body['id']}/"
    assert (made.status_code, client.get(route).json()) == (201, body)
    assert [opponent["status"] for opponent in body["opponents"]] == ["next"] + ["locked"] * 9
    assert client.get(f"/api/v1/teams/{body['team']}/").json()["game"] == game
    bout = client.post(f"{route}bouts/", {"ready_kit": True}, format="json").json()
    assert (bout["status"], bout["kind"]) == ("live", "campaign")
    assert client.get(CAMPAIGNS).json()["results"][0]["match"] == bout["id"]


def test_it_tells_of_money_stars_and_bouts(api, owner, campaign):
    lose(campaign)
    win(campaign)
    body = api(owner).get(f"{CAMPAIGNS}{campaign.pk}/").json()
    assert (body["money"], body["stars"], body["next"], body["won"]) == (200, 2, "private-pell-mell", False)
    assert [bout["winner"] for bout in body["bouts"]] == ["red", "blue"]
    assert {"status": "beaten", "losses": 1, "stars": 2, "prize": 25}.items() <= body["opponents"][0].items()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "game"),
        ({"game": "chess"}, "chess"),
        ({"game": "arena", "roster": "elves"}, "marines, zombies"),
        ({"game": "arena", "name": "x" * 200}, "name"),
    ],
)
def test_a_bad_start_names_its_cause_and_saves_nothing(api, owner, body, cause):
    answer = api(owner).post(CAMPAIGNS, body, format="json")
    assert (answer.status_code, cause in answer.content.decode()) == (400, True)
    assert not Campaign.objects.exists()
    assert not Circuit.objects.exists()


def test_a_refused_bout_buys_no_kit(api, owner, campaign):
    body = {"ready_kit": True, "seed": "x" * 1000}
    assert api(owner).post(f"{CAMPAIGNS}{campaign.pk}/bouts/", body, format="json").status_code == 400
    assert (campaign.team.owned().count(), campaign.circuit.teams.count()) == (0, 1)


def test_nobody_else_finds_it(api, outsider, campaign):
    assert api(outsider).get(f"{CAMPAIGNS}{campaign.pk}/").status_code == 404
    assert api(outsider).get(CAMPAIGNS).json()["results"] == []
