from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from accounts.services.guests import absorb
from leagues.services import create, seasons
from players.maths import elo
from teams.services.create import create_team
from tests.support.matches import resign, start_match


@pytest.fixture
def ratings(profile):
    return lambda player: {each["game"]: each["history"] for each in profile(player)["ratings"]}


def test_elo_agrees_with_a_calculation_by_hand():
    """At 32 points ahead a win is expected 54.6% of the time, so a loss costs 17.5."""
    assert elo.histories([("a", "b", "blue"), ("b", "a", "blue")]) == {"a": [1516, 1499], "b": [1484, 1501]}
    assert elo.histories([("a", "b", "draw")]) == {"a": [1500], "b": [1500]}


def test_a_rating_runs_across_seasons_and_teams_and_each_game_has_its_own(owner, marines, zombies, rivals, ratings):
    club = rivals()
    club.beat("Aces", "Bats")
    seasons.end_stage(club.organiser, club.season)
    seasons.open_next_season(club.organiser, club.league)
    club.beat("Aces", "Bats")
    resign(start_match(marines, zombies), owner)
    rivals(game="paperfield").beat("Bats", "Aces")
    assert ratings(owner) == {"arena": [1516, 1531, 1512], "paperfield": [1484]}


def test_it_follows_a_correction_a_void_and_an_act_taken_back(owner, rivals, ratings):
    club = rivals()
    result = club.beat("Aces", "Bats")
    assert ratings(owner) == {"arena": [1516]}
    club.correct(result, winner="red")
    assert ratings(owner) == {"arena": [1484]}
    club.correct(result, void=True)
    assert ratings(owner) == {}
    club.take_back()
    assert ratings(owner) == {"arena": [1484]}


def test_games_count_in_the_order_played(owner, rivals, ratings):
    club = rivals()
    club.beat("Aces", "Bats")
    club.beat("Bats", "Aces", played_at=timezone.now() - timedelta(days=3))
    assert ratings(owner) == {"arena": [1484, 1501]}


def test_it_follows_a_league_that_turns_private_and_back(owner, rivals, ratings):
    club = rivals()
    club.beat("Aces", "Bats")
    for public, expected in ((True, {"arena": [1516]}), (False, {}), (True, {"arena": [1516]})):
        create.configure(club.organiser, club.league, public=public)
        assert ratings(owner) == expected


def test_forfeits_friendlies_and_paper_teams_are_not_rated(owner, opponent, marines, zombies, rivals, ratings):
    club = rivals(names="P", format="round_robin")
    club.start()
    club.forfeit("Bats", "Aces")
    club.beat("Aces", "P")
    resign(start_match(marines, zombies, staked=False), opponent)
    assert ratings(owner) == {}


def test_a_guests_games_count_once_they_are_in_an_account(owner, outsider, guest, marines, ratings):
    resign(start_match(marines, create_team(guest, "Callers", "arena", "zombies")), guest)
    assert ratings(owner) == ratings(guest) == {}
    absorb(guest, outsider)
    assert (ratings(owner), ratings(outsider)) == ({"arena": [1516]}, {"arena": [1484]})


def test_results_are_replayed_only_when_they_have_changed(owner, opponent, rivals, ratings):
    club = rivals()
    club.beat("Aces", "Bats")
    with patch.object(elo, "histories", wraps=elo.histories) as replay:
        for player in (owner, opponent, owner):
            ratings(player)
        assert replay.call_count == 1
        club.beat("Aces", "Bats")
        assert ratings(owner) == {"arena": [1516, 1531]}
        assert replay.call_count == 2
