"""A campaign's money has no way in or out."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.services.campaigns import start_campaign
from core.refusals import Refusal
from leagues.services.entries import enter
from matches.models import Match
from matches.play.commands import Resign
from matches.play.referee import perform
from matches.services.challenges import play_now
from matches.services.quick_play import play_computer, rematch
from matches.services.seating import join, open_match
from matches.services.set_positions import play_on_from
from teams.models import LedgerEntry, Team
from teams.queries import audit
from tests.campaigns.bouts import lose, money, next_up, win
from tests.support.matches import resign
from tests.support.pages import words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("staked", [True, False])
def test_its_team_plays_no_other_match(owner, campaign, zombies, staked):
    challenge = open_match(zombies.owner, zombies, staked=staked)
    for attempt in (
        lambda: open_match(owner, campaign.team, staked=staked),
        lambda: join(owner, challenge, campaign.team),
        lambda: play_computer(owner, campaign.team, "easy", staked=staked),
    ):
        with pytest.raises(Refusal, match="plays only in its campaign"):
            attempt()
    assert Match.objects.get() == challenge


def test_a_quick_game_and_the_lobby_do_not_offer_its_team(owner, campaign, browse):
    win(campaign, ready_kit=True)
    assert "Tin Hats" not in words(browse(owner).get("/play/new/?game=arena"))
    assert play_now(owner, "arena", "computer", "easy").seat("blue").team != campaign.team


def test_a_bout_has_no_rematch(owner, campaign):
    with pytest.raises(Refusal, match="from the campaign's ladder"):
        rematch(owner, win(campaign))


def test_its_team_enters_no_league(owner, campaign, league):
    with pytest.raises(Refusal, match="plays only in its campaign"):
        enter(owner, league.season, team=campaign.team)


def test_a_leagues_sheet_that_names_its_team_does_not_reach_it(owner, campaign, league, api):
    upload = SimpleUploadedFile("teams.csv", b"Team\nTin Hats\nGrandad Mould\n")
    win(campaign)
    answer = api(owner).post(f"/api/v1/leagues/{league.pk}/teams/import/", {"file": upload}, format="multipart")
    assert answer.status_code < 300, answer.content
    assert [(team.name, team.money) for team in league.season.circuit.teams.order_by("pk")] == [
        ("Tin Hats", 350),
        ("Grandad Mould", 350),
    ]
    assert (money(campaign), Team.objects.get(pk=campaign.team_id).circuit) == (450, campaign.circuit)


def test_its_money_cannot_be_set_through_the_api(owner, api):
    client = api(owner)
    made = client.post("/api/v1/campaigns/", {"game": "arena", "money": 9000}, format="json").json()
    client.patch(f"/api/v1/teams/{made['team']}/", {"name": "Rich", "money": 9000, "circuit": None}, format="json")
    team = Team.objects.get(pk=made["team"])
    assert (team.name, team.money, team.circuit.closed) == ("Rich", 350, True)


@pytest.mark.parametrize("wins", [True, False])
def test_playing_on_from_a_bout_moves_no_money_and_no_place(owner, campaign, wins):
    bout = lose(campaign)
    rows = LedgerEntry.objects.count()
    friendly = play_on_from(owner, bout, 0, "blue", "easy")
    perform(Resign(friendly.pk, None)) if wins else resign(friendly, owner)
    assert Match.objects.get(pk=friendly.pk).status == Match.Status.FINISHED
    assert (LedgerEntry.objects.count(), money(campaign), next_up(campaign)) == (rows, 100, "grandad-mould")


def test_one_campaign_does_not_pay_for_another(owner, campaign):
    win(campaign)
    second = start_campaign(owner, "arena")
    assert (money(campaign), money(second), next_up(second)) == (450, 350, "grandad-mould")
    assert list(audit.faults()) == []
