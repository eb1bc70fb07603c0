from collections import Counter
from itertools import combinations
from random import Random

import pytest

from leagues.maths.berger import round_robin
from leagues.maths.bracket import first_round, rounds_needed
from leagues.maths.games import Game
from leagues.maths.standings import rank
from leagues.maths.swiss import pair_round


def written(rounds):
    return [", ".join(f"{blue}-{red}" for blue, red in pairs) for pairs in rounds]


def test_four_teams_follow_the_published_berger_table():
    assert written(round_robin([1, 2, 3, 4])) == ["1-4, 2-3", "4-3, 1-2", "2-4, 3-1"]


def test_six_teams_follow_the_published_berger_table():
    assert written(round_robin(range(1, 7))) == [
        "1-6, 2-5, 3-4",
        "6-4, 5-3, 1-2",
        "2-6, 3-1, 4-5",
        "6-5, 1-4, 2-3",
        "3-6, 4-2, 5-1",
    ]


def test_with_an_odd_number_the_highest_place_is_the_bye():
    assert written(round_robin(range(1, 6)))[:2] == ["1-None, 2-5, 3-4", "4-None, 5-3, 1-2"]


@pytest.mark.parametrize("size", range(2, 14))
def test_a_double_round_robin_has_every_pair_once_in_each_colour(size):
    rounds = round_robin(range(size), cycles=2)
    games = [pair for pairs in rounds for pair in pairs if pair[1] is not None]
    assert sorted(games) == [(blue, red) for blue in range(size) for red in range(size) if blue != red]
    for pairs in rounds:
        assert sorted(team for pair in pairs for team in pair if team is not None) == list(range(size))


def test_a_bracket_keeps_the_best_seeds_apart():
    assert first_round(range(1, 9)) == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_the_best_seeds_get_a_brackets_byes():
    assert first_round(range(1, 6)) == [(1, None), (4, 5), (2, None), (3, None)]
    assert [rounds_needed(size) for size in (2, 3, 4, 5, 8, 9)] == [1, 2, 2, 3, 3, 4]


def play_swiss(size, rounds, seed):
    dice, games, byes = Random(seed), [], []
    for _ in range(rounds):
        points = {line.entry: line.points for line in rank(range(size), games, [3, 1, 0], [], byes)}
        pairs = pair_round(points, games, byes)
        assert sorted(team for pair in pairs for team in pair if team is not None) == list(range(size))
        byes += [blue for blue, red in pairs if red is None]
        games += [Game(*pair, dice.choice(["blue", "blue", "red", "draw"])) for pair in pairs if pair[1] is not None]
    return games, byes


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 3), (8, 4), (9, 5), (16, 6), (31, 7), (51, 6)])
@pytest.mark.parametrize("seed", range(3))
def test_swiss_has_no_rematch_no_second_bye_and_balanced_colours(size, rounds, seed):
    games, byes = play_swiss(size, rounds, seed)
    assert max(Counter(frozenset(game[:2]) for game in games).values()) == 1
    assert len(byes) == len(set(byes)) == rounds * (size % 2)
    for team in range(size):
        colours = "".join("B" if game.blue == team else "R" for game in games if team in game[:2])
        assert abs(colours.count("B") - colours.count("R")) <= 2
        assert "BBB" not in colours
        assert "RRR" not in colours


def test_swiss_opens_top_half_against_bottom_half_and_rests_the_last_seed():
    assert pair_round(dict.fromkeys(range(1, 8), 0), [], []) == [(1, 4), (5, 2), (3, 6), (7, None)]


def test_swiss_pairs_winners_with_winners():
    games = [Game(1, 3, "blue"), Game(4, 2, "red")]
    assert pair_round({1: 3, 2: 3, 3: 0, 4: 0}, games, []) == [(2, 1), (3, 4)]


def test_swiss_says_so_when_only_rematches_are_left():
    games = [Game(blue, red, "draw") for blue, red in combinations(range(4), 2)]
    assert pair_round(dict.fromkeys(range(4), 3), games, []) is None


def test_a_win_by_forfeit_rules_out_the_bye_while_anyone_else_can_take_it():
    games = [Game(1, 5, "blue"), Game(5, 6, "blue", forfeit=True)]
    points = {1: 6, 2: 4, 3: 4, 4: 4, 5: 3}
    assert pair_round(points, games, [])[-1] == (4, None)
    assert pair_round(points, games, [1, 2, 3, 4])[-1] == (5, None)


@pytest.mark.parametrize(("size", "rounds"), [(5, 4), (5, 5), (6, 4), (6, 5), (8, 7), (9, 8)])
def test_swiss_leaves_every_later_round_possible(size, rounds):
    for seed in range(12):
        random, games, byes = Random(seed), [], []
        for left in reversed(range(rounds)):
            points = {line.entry: line.points for line in rank(range(size), games, (3, 1, 0), [], byes)}
            pairs = pair_round(points, games, byes, left)
            assert pairs, (seed, left)
            byes += [blue for blue, red in pairs if red is None]
            games += [Game(*pair, random.choice(["blue", "red", "draw"])) for pair in pairs if pair[1] is not None]
        assert len({frozenset(game[:2]) for game in games}) == len(games) == rounds * (size // 2)
