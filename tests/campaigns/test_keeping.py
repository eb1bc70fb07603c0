"""A campaign follows its player: from guest to account, into an export, and out of the site."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from campaigns.access import campaigns_of, current_campaign
from campaigns.models import Campaign
from campaigns.services.bouts import start_bout
from campaigns.services.campaigns import start_campaign
from core.refusals import Conflict
from matches.models import Match
from paperworlds.queries.account_export import export_account
from paperworlds.queries.todo import todo_of
from paperworlds.services.account_deletion import delete_account
from paperworlds.services.idle_guests import purge_idle_guests
from teams.models import Circuit, Team
from teams.queries import audit
from teams.services.archiving import archive_team, delete_team
from tests.campaigns.bouts import lose, money, win
from tests.support.matches import resign
from tests.support.pages import words

pytestmark = pytest.mark.django_db

PASSWORD = "paper and ink"


@pytest.fixture
def guests_campaign(client):
    """One bout won, and the second under way."""
    client.post("/campaigns/arena/play/")
    campaign = Campaign.objects.get(team__owner__is_guest=True)
    win(campaign)
    start_bout(campaign.team.owner, campaign)
    return campaign


def test_a_guest_who_signs_up_keeps_it(client, guests_campaign):
    client.post("/accounts/signup/", {"username": "keeper", "password1": PASSWORD})
    assert Campaign.objects.get().team.owner == User.objects.get(username="keeper", is_guest=False)
    assert "Beaten 1 of 10" in words(client.get("/campaigns/arena/", follow=True))


def test_a_guest_who_signs_in_keeps_it_beside_the_accounts_own(client, owner, campaign, guests_campaign):
    client.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    page = words(client.get("/campaigns/arena/", follow=True))
    assert "Beaten 1 of 10" in page
    assert "Your other campaigns Tin Hats 0 of 10 beaten" in page
    assert money(guests_campaign) == 100
    resign(Match.objects.get(status="live"), owner)
    assert money(guests_campaign) == 0


def test_a_guest_who_cannot_come_back_goes_with_their_campaigns(client, campaign, guests_campaign):
    client.post("/campaigns/paperfield/new/")
    lose(campaign)
    User.objects.update(date_joined=timezone.now() - timedelta(days=365))
    Session.objects.all().delete()
    purge_idle_guests()
    assert (Campaign.objects.get(), Circuit.objects.get()) == (campaign, campaign.circuit)
    assert (User.objects.count(), Team.objects.count(), Match.objects.count()) == (1, 2, 1)
    assert list(audit.faults()) == []


def test_an_export_holds_it(owner, campaign):
    bout = win(campaign)
    exported = export_account(owner)
    [kept] = exported["campaigns"]
    assert kept["bouts"] == [{"match": bout.code, "opponent": "grandad-mould", "status": "finished", "winner": "blue"}]
    assert (kept["stars"], exported["teams"][0]["league"]) == (3, None)


def test_deleting_an_account_ends_it_and_leaves_its_bouts_readable(owner, campaign, browse):
    bout = start_bout(owner, campaign)
    delete_account(owner, PASSWORD)
    assert not Campaign.objects.exists()
    assert "Grandad Mould" in words(browse().get(bout.get_absolute_url()))
    assert list(audit.faults()) == []


def test_a_bout_waits_without_nagging(owner, campaign):
    bout = start_bout(owner, campaign)
    Match.objects.filter(pk=bout.pk).update(turn="blue")
    assert [(item.title, item.owed) for item in todo_of(owner)] == [("Your move against Grandad Mould", False)]


def test_archiving_or_deleting_its_team_puts_it_away(owner, campaign):
    win(campaign)
    archive_team(owner, campaign.team)
    with pytest.raises(Conflict, match="is archived"):
        start_bout(owner, campaign)
    unplayed = start_campaign(owner, "arena")
    delete_team(owner, unplayed.team)
    assert (current_campaign(owner, "arena"), list(campaigns_of(owner))) == (None, [campaign])
    archive_team(owner, campaign.team, archived=False)
    assert current_campaign(owner, "arena") == campaign
