from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from accounts.services.guests import absorb
from core.caps import CAPS
from games.models import Board
from games.services import save_board, shelve_board
from matches.models import Match
from matches.services import chat
from matches.services.challenges import play_now
from matches.services.quick_play import rematch
from matches.services.seating import leave, open_match, ready
from teams.services.create import create_team
from teams.services.shop import buy, buy_kit, give_back
from tests.leagues.club import Club, refused
from tests.support.matches import resign


@pytest.fixture
def cap(settings, monkeypatch):
    """`cap("teams", 2)` switches the caps on, with that one lowered."""
    # Rates are counted by user id, and those counts would outlive the test.
    monkeypatch.setattr("core.rate_limits._ask", lambda *_: True)

    def lower(kind, most):
        settings.RATE_LIMITS = True
        monkeypatch.setitem(CAPS, kind, CAPS[kind]._replace(most=most))

    return lower


def test_the_cap_on_teams_says_what_to_do_on_every_way_to_make_one(cap, api, owner, marines, league, settings):
    cap("teams", 1)
    client, new_team = api(owner), {"name": "More", "game": "arena"}
    sentence = "Choose one that you already have"
    answer = client.post("/api/v1/teams/", new_team)
    assert (answer.status_code, answer.json()["code"], answer.json()["cap"]) == (400, "cap_reached", "teams")
    assert sentence in client.post(f"/api/v1/leagues/{league.pk}/entries/", {"name": "More"}).text
    play = {"game": "paperfield", "opponent": "friend", "level": "easy"}
    assert sentence in client.post("/play/now/", play, format="multipart").text
    assert owner.teams.count() == 1
    settings.RATE_LIMITS = False
    assert client.post("/api/v1/teams/", new_team).status_code == 201


def test_a_guest_who_signs_in_keeps_everything_and_can_use_it(cap, owner, marines, django_user_model):
    guest = django_user_model.objects.create(username="Guest 1", is_guest=True)
    team = create_team(guest, "Visitors", "arena")
    cap("teams", 1)
    absorb(guest, owner)
    assert list(owner.teams.all()) == [marines, team]
    team.refresh_from_db()
    assert open_match(owner, team).waiting
    with refused("cap_reached"):
        create_team(owner, "More", "arena")


def test_calling_off_a_waiting_match_makes_room_and_a_leagues_games_are_never_refused(cap, owner, marines):
    club = Club(owner)
    club.join("Ants", owner)
    club.join("Bees")
    cap("waiting_matches", 1)
    first = open_match(owner, marines)
    for opponent in ("anyone", "friend", "computer", "screen"):
        with refused("cap_reached"):
            play_now(owner, "arena", opponent, "easy")
    assert club.begin_online("Ants", "Bees").status == "live"
    leave(owner, first)
    assert open_match(owner, marines).waiting


@pytest.mark.parametrize("rival", ["computer", "screen"])
def test_resigning_a_solo_match_makes_room(cap, owner, live_match, rival):
    cap("solo_matches", 1)
    first = ready(owner, play_now(owner, "paperfield", rival, "easy"))
    with refused("cap_reached"):
        play_now(owner, "paperfield", rival, "easy")
    assert play_now(owner, "paperfield", "friend", "easy").waiting
    resign(first, owner)
    assert rematch(owner, first).waiting


def test_a_days_matches_count_even_when_over(cap, owner, live_match):
    cap("matches_a_day", 1)
    resign(live_match, owner)
    with refused("cap_reached"):
        rematch(owner, live_match)
    Match.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert rematch(owner, live_match).waiting


def test_shelving_a_board_makes_room_on_the_list_but_not_in_the_day(cap, owner, marines):
    cap("boards", 1)
    cap("boards_a_day", 2)
    layout = marines.rulebook.boards[0].layout
    first = save_board(owner, "arena", "One", layout)
    with refused("cap_reached"):
        save_board(owner, "arena", "Two", layout)
    shelve_board(owner, "arena", first.slug, True)
    shelve_board(owner, "arena", save_board(owner, "arena", "Two", layout).slug, True)
    with refused("cap_reached"):
        save_board(owner, "arena", "Three", layout)
    Board.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert save_board(owner, "arena", "Three", layout).pk


def test_leagues_are_capped_for_each_account(cap, owner, opponent, league):
    cap("leagues", 1)
    with refused("cap_reached"):
        Club(owner)
    assert Club(opponent).league.pk


def test_returned_weapons_count_and_a_kit_is_refused_whole(cap, owner, marines):
    cap("purchases", 2)
    give_back(owner, marines, buy(owner, marines, "cudgel").pk)
    with refused("cap_reached"):
        buy_kit(owner, marines, marines.rulebook.armoury.kits[0].slug)
    buy(owner, marines, "cudgel")
    with refused("cap_reached"):
        buy(owner, marines, "cudgel")
    assert marines.money == 340


def test_one_players_chat_does_not_use_up_the_others(cap, owner, opponent, live_match):
    cap("messages", 1)
    chat.say(owner, live_match.pk, "Hello")
    with refused("cap_reached"):
        chat.say(owner, live_match.pk, "Hello again")
    assert chat.say(opponent, live_match.pk, "Hello").pk


def test_the_manual_lists_every_cap():
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text()
    assert [kind for kind, cap in CAPS.items() if f"| {cap.most:,} | `{kind}` |" not in manual] == []
