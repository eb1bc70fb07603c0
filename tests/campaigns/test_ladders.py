"""What every ladder must offer, and the command that measures it."""

from io import StringIO

import pytest
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command

from campaigns.access import campaign_games
from campaigns.lab import bout_setups, measure
from games.ladder import ladder_of
from games.queries.introductions import introduction
from games.rules.arena import printed
from games.rules.basics import LEVELS
from games.rules.registry import rulebook


@pytest.mark.parametrize("game", campaign_games())
def test_ten_opponents_rise_from_easy_to_expert_each_with_a_face_ground_and_habit_of_their_own(game):
    ladder = ladder_of(game)
    ranks = [LEVELS.index(opponent.level) for opponent in ladder]
    assert ranks == sorted(ranks)
    assert {opponent.level for opponent in ladder} == set(LEVELS)
    for own in (lambda one: one.slug, lambda one: one.habit.name, lambda one: str(one.board.layout)):
        assert len(set(map(own, ladder))) == 10
    for opponent in ladder:
        rulebook(game).check_board(opponent.board.layout)
        assert finders.find(f"skins/{game}/ladder/{opponent.slug}.svg")


def test_every_printed_weapon_is_met_and_every_opponent_brings_a_new_one():
    met = set()
    for opponent in ladder_of("arena"):
        assert set(opponent.kit) - met, opponent.name
        met.update(opponent.kit)
    assert met == {weapon.slug for weapon in printed.WEAPONS}


def test_the_dearest_weapon_can_be_bought_with_one_purse_before_the_last_bout():
    purses = [opponent.purse for opponent in ladder_of("arena")]
    assert purses == sorted(purses)
    assert purses[-2] >= max(weapon.price for weapon in printed.WEAPONS)


def test_the_marines_and_the_zombies_are_introduced():
    assert "better shots" in introduction("arena", "marines")
    assert "hit hard" in introduction("arena", "zombies")
    marines, zombies = printed.MARINES.counters, printed.ZOMBIES.counters
    assert sum(counter.accuracy for counter in marines) > sum(counter.accuracy for counter in zombies)
    assert sum(counter.combat for counter in marines) < sum(counter.combat for counter in zombies)


@pytest.mark.parametrize(("slug", "games"), [("dame-barnacle", 20), ("postmaster-rattle", 20), ("widow-wick", 4)])
def test_a_later_flag_bout_mostly_ends_by_a_capture(slug, games):
    book = rulebook("arena")
    opponent, setup = next(bout for bout in bout_setups(book) if bout[0].slug == slug)
    assert measure(book, opponent, setup, "normal", games, seed=0).at_limit <= games * 0.3


def simulate(*arguments):
    out = StringIO()
    call_command("simulate_campaign", *arguments, stdout=out)
    return out.getvalue().splitlines()


@pytest.mark.parametrize("game", campaign_games())
def test_the_first_bout_is_gentle_and_a_seed_plays_the_same_games(game):
    _, row = lines = simulate(game, "--bout", "1", "--games", "5")
    assert ladder_of(game)[0].name in row
    assert "100%" in row
    assert simulate(game, "--bout", "1", "--games", "5") == lines


@pytest.mark.parametrize(
    ("flag", "cause"),
    [("--games=0", "at least 1"), ("--bout=11", "from 1 to 10"), ("--roster=elves", "marines, zombies")],
)
def test_the_simulation_names_what_is_wrong_with_a_flag(flag, cause):
    with pytest.raises(CommandError, match=cause):
        simulate("arena", flag)
