"""In these tests the owner blocks the opponent."""

from unittest.mock import patch

import pytest

from accounts.services.guests import absorb
from core.caps import CAPS, Cap
from core.refusals import Refusal
from leagues.jobs import follow_matches
from leagues.services import online
from matches.models import Block
from matches.services import chat
from matches.services.challenges import invite
from matches.services.quick_play import rematch
from matches.services.seating import join, open_match, ready
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account
from players.services.blocks import block, unblock
from tests.leagues.club import refused
from tests.support.matches import resign


def refusal_of(deed, *arguments):
    with pytest.raises(Refusal) as caught:
        deed(*arguments)
    return caught.value


def test_neither_can_challenge_join_or_rematch_and_only_the_blocker_hears_why(owner, opponent, live_match):
    resign(live_match, owner)
    teams = {seat.user: seat.team for seat in live_match.seats.all()}
    block(owner, opponent)
    for user, other in ((owner, opponent), (opponent, owner)):
        theirs = open_match(other, teams[other])
        for refusal in (
            refusal_of(invite, user, other, teams[user]),
            refusal_of(join, user, theirs, teams[user]),
            refusal_of(rematch, user, live_match),
        ):
            assert refusal.status == 409
            assert ("block" in refusal.code + refusal.detail) == (user == owner)
    unblock(owner, opponent)
    assert rematch(opponent, live_match).status == "preparing"


def test_the_lobby_offers_neither_the_others_challenge(owner, opponent, outsider, marines, zombies, browse):
    ours, theirs = open_match(owner, marines), open_match(opponent, zombies)
    block(owner, opponent)
    assert theirs.code not in browse(owner).get("/play/").text
    assert ours.code not in browse(opponent).get("/play/").text
    assert ours.code in browse(outsider).get("/play/").text


def test_blocking_clears_what_was_waiting_between_them(owner, opponent, outsider, marines, zombies):
    theirs = open_match(opponent, zombies, staked=False)
    waiting = [invite(owner, opponent, marines), invite(opponent, owner, zombies), join(owner, theirs, marines)]
    waiting.append(invite(owner, outsider, marines))
    block(owner, opponent)
    for match in waiting:
        match.refresh_from_db()
    assert [match.status for match in waiting] == ["cancelled", "cancelled", "open", "open"]


def test_a_match_under_way_goes_on_without_their_chat(
    owner, opponent, live_match, api, django_capture_on_commit_callbacks
):
    chat.say(owner, live_match.pk, "Good luck")
    block(owner, opponent)
    with patch("matches.services.chat.publish") as publish, django_capture_on_commit_callbacks(execute=True):
        chat.say(opponent, live_match.pk, "Boo")
    [said] = publish.call_args.args[0]
    assert set(said.listeners) == {opponent.pk}
    with refused("you_blocked"):
        chat.say(owner, live_match.pk, "Hush")
    seen = {user: api(user).get(f"/api/v1/matches/{live_match.code}/chat/").text for user in (owner, opponent)}
    assert "Boo" not in seen[owner]
    assert "Boo" in seen[opponent] and "Good luck" in seen[opponent]
    live_match.refresh_from_db()
    assert live_match.status == "live"


def test_a_league_fixture_must_still_be_played(owner, opponent, rivals):
    club = rivals(format="double_round_robin")
    club.start()
    waiting = online.play_fixture(opponent, club.fixture("Aces", "Bats"))
    block(owner, opponent)
    block(opponent, owner)
    ready(owner, waiting)
    assert ready(opponent, waiting).status == "live"
    resign(waiting, owner)
    follow_matches()
    club.win_online("Bats", "Aces")
    assert club.champions() == ["Bats"]


def test_an_open_season_takes_no_challenge_between_them_but_its_organiser_can_pair_them(owner, opponent, rivals):
    club = rivals()
    block(owner, opponent)
    with refused("not_available"):
        online.challenge(opponent, club.season, club["Bats"], club["Aces"])
    with refused("you_blocked"):
        online.challenge(owner, club.season, club["Bats"], club["Aces"])
    match = online.challenge(club.organiser, club.season, club["Aces"], club["Bats"])
    assert online.challenge(opponent, club.season, club["Bats"], club["Aces"]) == match


def test_the_blocked_player_sees_nothing_new(owner, opponent, profile, browse, api):
    def seen():
        exported = export_account(opponent) | {"account": None}
        return profile(owner, opponent), exported, api(opponent).get("/api/v1/account/blocks/").json()

    before = seen()
    block(owner, opponent)
    assert seen() == before
    page = browse(opponent).get("/players/owner/").text
    assert "blocked" not in page and ">Challenge<" in page


def test_the_page_and_the_api_block_list_and_unblock(owner, opponent, api, browse, profile):
    for _ in range(2):
        assert api(owner).post("/api/v1/players/opponent/block/").status_code == 204
    assert api(owner).get("/api/v1/account/blocks/").json()["results"] == [{"username": "opponent"}]
    assert profile(opponent, owner)["blocked"]
    assert "Players you have blocked" in browse(owner).get("/players/owner/").text
    assert "Players you have blocked" not in browse(opponent).get("/players/owner/").text
    assert browse(owner).post("/players/opponent/unblock/", {"listed": ""}).url == "/players/owner/"
    assert not Block.objects.exists()
    assert ">Challenge<" not in browse(owner).post("/players/opponent/block/", follow=True).text
    assert api(owner).delete("/api/v1/players/opponent/block/").status_code == 204
    assert not Block.objects.exists()
    assert api(owner).post("/api/v1/players/owner/block/").json()["code"] == "same_player"


def test_blocks_have_a_cap(owner, opponent, outsider, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(CAPS, "blocks", Cap(1, "{}"))
    block(owner, opponent)
    block(owner, opponent)
    with refused("cap_reached"):
        block(owner, outsider)


def test_blocks_follow_a_guest_into_an_account(owner, opponent, outsider, guest):
    block(owner, guest)
    block(guest, outsider)
    block(opponent, guest)
    absorb(guest, opponent)
    between_accounts = Block.objects.filter(blocked__is_active=True).values_list("blocker", "blocked")
    assert list(between_accounts) == [(owner.pk, opponent.pk), (opponent.pk, outsider.pk)]


def test_export_and_deletion_cover_blocks(owner, opponent, outsider):
    block(owner, opponent)
    block(outsider, owner)
    assert [each["username"] for each in export_account(owner)["blocked"]] == ["opponent"]
    delete_account(owner, "paper and ink")
    assert not Block.objects.exists()
