"""A challenge that is meant for one player."""

import pytest

from accounts.services.guests import absorb
from matches.models import Match
from matches.queries.invitations import challenges_to
from matches.services.challenges import accept, invite
from matches.services.seating import join, leave
from paperworlds.services.account_deletion import delete_account
from teams.models import Team
from teams.services.create import create_team
from tests.leagues.club import refused


@pytest.fixture
def challenge(owner, opponent, marines):
    return invite(owner, opponent, marines)


def test_the_page_sends_one_and_the_player_accepts_it(owner, opponent, browse):
    assert 'href="/play/new/?player=opponent"' in browse(owner).get("/players/opponent/").text
    form = {"opponent": "friend", "level": "normal", "side": "blue", "clock": "none", "stakes": "friendly"}
    options = browse(owner).get("/play/new/?player=opponent").context["options"]
    defaults = {field.html_name: field.value() for field in options if field.value() not in (None, False)}
    seat = browse(owner).post("/play/new/?player=opponent", defaults | form).url
    [match] = challenges_to(opponent)
    assert seat == f"/play/{match.code}/"
    assert "Accept the challenge" in browse(opponent).get(seat).text
    browse(opponent).post(f"{seat}join/")
    match.refresh_from_db()
    assert match.status == "preparing" and not challenges_to(opponent)


def test_the_api_sends_one_and_lists_it(owner, opponent, outsider, marines, api):
    answer = api(owner).post("/api/v1/players/opponent/challenge/", {"team": marines.pk, "side": "red"})
    assert (answer.status_code, answer.json()["invited"], answer.json()["you"]) == (201, "opponent", ["red"])
    listed = {user: api(user).get("/api/v1/account/challenges/").json()["results"] for user in (opponent, outsider)}
    assert [match["id"] for match in listed[opponent]] == [answer.json()["id"]]
    assert listed[outsider] == [] == api(outsider).get("/api/v1/matches/").json()["results"]


def test_it_is_saved_with_a_notice_to_the_player(owner, opponent, marines):
    opponent.devices.create(url="x", name="Phone")
    invite(owner, opponent, marines)
    assert [notice.title for notice in opponent.notices.all()] == ["owner challenges you to The Arena"]


def test_nobody_else_can_take_the_seat(challenge, outsider, browse):
    with refused("not_for_you"):
        accept(outsider, challenge, None)
    assert not Team.objects.filter(owner=outsider)
    for reader in (outsider, None):
        page = browse(reader).get(f"/play/{challenge.code}/").text
        assert "This challenge is meant for" in page and "/join/" not in page
    with refused("not_a_player"):
        leave(outsider, challenge)


@pytest.mark.parametrize("joined_first", [False, True])
def test_declining_calls_it_off_and_the_host_can_see_why(challenge, owner, opponent, zombies, browse, joined_first):
    if joined_first:
        join(opponent, challenge, zombies)
    browse(opponent).post(f"/play/{challenge.code}/leave/")
    assert not challenges_to(opponent)
    assert "This challenge was declined" in browse(owner).get(f"/play/{challenge.code}/").text
    assert "Declined" in browse(owner).get("/play/").text
    with refused("cancelled"):
        leave(opponent, challenge)


def test_one_challenge_a_game_waits_for_one_player(challenge, owner, opponent, marines):
    with refused("already_challenged"):
        invite(owner, opponent, marines, staked=False)
    invite(owner, opponent, create_team(owner, "Gunners", "paperfield"))
    leave(owner, challenge)
    invite(owner, opponent, marines)
    assert sorted(match.game for match in challenges_to(opponent)) == ["arena", "paperfield"]


def test_you_cannot_challenge_yourself_or_with_their_team(owner, opponent, marines, zombies):
    with refused("same_player"):
        invite(owner, owner, marines)
    with refused("not_your_team"):
        invite(owner, opponent, zombies)
    assert not Match.objects.exists()


def test_it_follows_a_guest_into_an_account(owner, outsider, guest, marines):
    match = invite(owner, guest, marines)
    absorb(guest, outsider)
    assert list(challenges_to(outsider)) == [match]


def test_deleting_the_account_declines_it(challenge, opponent):
    delete_account(opponent, "paper and ink")
    challenge.refresh_from_db()
    assert challenge.status == "cancelled"
