from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from games.models import Board
from matches.models import Match
from matches.services.seating import ready
from paperworlds.background import load_jobs
from paperworlds.services.idle_guests import purge_idle_guests
from teams.models import Circuit, Correction, Result, Team
from teams.queries import audit
from teams.services.create import create_team
from tests.support.matches import resign, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(client):
    """A guest of a year ago, who finished one game against the computer and left three others."""
    for opponent in ("computer", "computer", "screen", "friend"):
        client.post("/play/now/", {"game": "arena", "opponent": opponent, "level": "easy"})
    User.objects.update(date_joined=timezone.now() - timedelta(days=365))
    user = User.objects.get(is_guest=True)
    finished, live, _, _ = Match.objects.filter(seats__user=user).distinct().order_by("pk")
    resign(ready(user, finished), user)
    ready(user, live)
    return user


def survives(guest):
    teams = Team.objects.count()
    purge_idle_guests()
    return User.objects.filter(pk=guest.pk).exists() and Team.objects.count() == teams


def test_a_guest_who_cannot_come_back_goes_with_all_that_was_only_theirs(live_match, owner, opponent, guest):
    resign(live_match, owner)
    Session.objects.update(expire_date=timezone.now())
    purge_idle_guests()
    assert set(User.objects.all()) == {team.owner for team in Team.objects.all()} == {owner, opponent}
    assert (Match.objects.get(), Result.objects.get()) == (live_match, live_match.result)
    assert list(audit.faults()) == []
    assert "purge_idle_guests" in {job.name for job in load_jobs()}


def test_a_guest_whose_browser_can_still_sign_in_stays(guest):
    assert survives(guest)


@pytest.mark.parametrize("reason", ["new", "played a person", "made a board", "in a league", "protected"])
def test_a_guest_with_no_session_stays_whole_if_new_or_needed(guest, marines, reason):
    Session.objects.all().delete()
    if reason == "new":
        User.objects.update(date_joined=timezone.now() - timedelta(days=29))
    elif reason == "played a person":
        start_match(marines, create_team(guest, "Visitors", "arena"), staked=False)
    elif reason == "made a board":
        Board.objects.create(game="arena", slug="pit", name="Pit", layout={}, owner=guest)
    elif reason == "in a league":
        guest.teams.update(circuit=Circuit.objects.create(name="Cup"))
    else:
        team = guest.teams.first()
        result = Result.objects.create(blue=team, red=team, losers_grant=0, purse=0, ledger_mark=0)
        Correction.objects.create(result=result, before={}, after={})
    matches = Match.objects.count()
    assert survives(guest)
    assert Match.objects.count() == matches


def test_a_start_with_the_wrong_secret_key_removes_nobody_who_is_signed_in(guest, settings):
    settings.SECRET_KEY = "mistyped"
    assert survives(guest)


def test_a_guest_whom_an_admin_gave_a_password_stays(guest):
    guest.set_password("glue and card")
    guest.save()
    Session.objects.all().delete()
    assert survives(guest)
