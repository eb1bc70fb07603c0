import pytest

from leagues.maths.games import Game
from leagues.maths.ratings import rate
from leagues.maths.standings import rank


def scored(text):
    """Games written as "A 2-1 B", with kills deciding the winner."""
    games = []
    for blue, score, red in (game.split() for game in text.split(", ")):
        made, suffered = map(int, score.split("-"))
        games.append(
            Game(blue, red, "blue" if made > suffered else "red" if made < suffered else "draw", made, suffered)
        )
    return games


def table(text, tiebreaks, points=(3, 1, 0)):
    games = scored(text)
    return rank(sorted({team for game in games for team in game[:2]}, reverse=True), games, points, tiebreaks)


def placings(lines):
    return [(line.rank, line.entry, line.decided_by) for line in lines]


EURO_2012 = "POL 1-1 GRE, RUS 4-1 CZE, GRE 1-2 CZE, POL 1-1 RUS, CZE 1-0 POL, GRE 1-0 RUS"


def test_euro_2012_group_a_comes_out_as_published():
    assert placings(table(EURO_2012, ["head_to_head", "kill_difference"])) == [
        (1, "CZE", "points"),
        (2, "GRE", "head_to_head"),
        (3, "RUS", "head_to_head"),
        (4, "POL", "points"),
    ]


@pytest.mark.parametrize(
    ("tiebreak", "scores"),
    [
        ("kill_difference", {"RUS": 2, "GRE": 0}),
        ("kills", {"RUS": 5, "GRE": 3}),
        ("sonneborn_berger", {"RUS": 7, "GRE": 5}),
    ],
)
def test_another_tiebreak_first_turns_that_group_round(tiebreak, scores):
    second, third = table(EURO_2012, [tiebreak, "head_to_head"])[1:3]
    assert placings([second, third]) == [(2, "RUS", tiebreak), (3, "GRE", tiebreak)]
    assert {line.entry: line.tiebreaks[tiebreak] for line in (second, third)} == scores


def test_teams_still_level_share_a_rank_and_the_next_rank_is_skipped():
    lines = table("A 1-0 B, B 1-0 C, C 1-0 A, A 1-0 D, B 1-0 D, C 1-0 D", ["head_to_head", "sonneborn_berger", "wins"])
    assert [(line.rank, line.decided_by) for line in lines] == [(1, None), (1, None), (1, None), (4, "points")]


def test_head_to_head_counts_only_the_teams_that_an_earlier_tiebreak_left_level():
    lines = table("A 2-0 B, B 2-0 C, C 5-0 A", ["kills", "head_to_head"])
    assert placings(lines) == [(1, "C", "kills"), (2, "A", "head_to_head"), (3, "B", "head_to_head")]


def test_buchholz_favours_the_harder_opponents():
    lines = table("A 1-0 C, B 1-0 D, C 0-0 E", ["buchholz"])
    assert placings(lines[:2]) == [(1, "A", "buchholz"), (2, "B", "buchholz")]


def test_most_wins_beats_three_draws():
    lines = table("A 1-0 X, B 0-0 X, B 0-0 Y, B 0-0 Z", ["wins"])
    assert placings(lines[:2]) == [(1, "A", "wins"), (2, "B", "wins")]


def test_fractions_of_a_point_add_up_exactly():
    first, second, *_ = table("A 1-0 X, B 0-0 X, B 0-0 Y, B 0-0 Z", [], points=(0.3, 0.1, 0))
    assert (first.rank, second.rank, first.points) == (1, 1, 0.3)


def test_a_bye_scores_but_is_no_win_and_a_double_forfeit_is_two_losses():
    lines = {line.entry: line for line in rank("ABC", [Game("A", "B", "neither")], [3, 1, 0], [], byes="C")}
    assert [(line.points, line.wins, line.losses) for line in lines.values()] == [(3, 0, 0), (0, 0, 1), (0, 0, 1)]


def test_beating_a_strong_team_rates_higher_than_beating_a_weak_one():
    ratings = {rating.entry: rating.rating for rating in rate("ABSW", scored("S 1-0 W, S 1-0 W, A 1-0 S, B 1-0 W"))}
    assert ratings["A"] > ratings["B"] > 1500 > ratings["W"]


def test_a_forfeit_moves_no_rating():
    assert {rating[1:] for rating in rate("AB", [Game("A", "B", "blue", forfeit=True)])} == {(1500, 250, 0)}


def test_head_to_head_is_skipped_unless_all_the_level_teams_have_met():
    games = scored("A 0-0 B, A 1-0 D, B 1-0 E, C 5-0 D, C 0-0 E")

    def order(formula):
        lines = rank("ABCDE", games, (3, 1, 0), ["head_to_head", "kills"], formula=formula)
        return "".join(line.entry for line in lines[:3])

    assert (order(2), order(1)) == ("CAB", "ABC")


def test_head_to_head_is_applied_again_among_those_it_left_level():
    games = scored("A 1-0 B, B 1-0 C, B 1-0 D, C 1-0 A, A 1-0 D, D 1-0 C, C 1-0 E, D 1-0 E")
    assert [line.entry for line in rank("ABCDE", games, (3, 1, 0), ["head_to_head"])] == [*"ABDCE"]


@pytest.mark.parametrize("tiebreak", ["sonneborn_berger", "buchholz"])
def test_a_bye_counts_as_a_win_over_a_team_with_the_same_score(tiebreak):
    games = scored("A 1-0 C, B 1-0 D, B 1-0 E, D 1-0 E")

    def top(formula):
        lines = rank("ABCDE", games, (3, 1, 0), [tiebreak], byes="A", formula=formula)
        return [(line.entry, line.tiebreaks[tiebreak]) for line in lines[:2]]

    assert (top(2), top(1)) == ([("A", 6), ("B", 3)], [("B", 3), ("A", 0)])


def test_a_deduction_does_not_lower_the_tie_breaks_of_those_who_beat_the_team():
    games = scored("A 1-0 C, B 1-0 D, C 1-0 E, D 1-0 E")
    lines = rank("ABCDE", games, (3, 1, 0), ["sonneborn_berger"], adjustments=[("C", -250)])
    assert [(line.entry, line.rank, line.points) for line in lines[:4]] == [
        ("A", 1, 3),
        ("B", 1, 3),
        ("D", 3, 3),
        ("C", 4, 0.5),
    ]
