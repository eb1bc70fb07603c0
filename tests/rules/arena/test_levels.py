"""What the computer players make of the Tournament rules, how they vary, and what the expert's search sees."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from games.rules.arena import RULEBOOK
from games.rules.arena.computer import search
from games.rules.arena.computer.casualties import Casualties, likeliest_next_round
from games.rules.arena.computer.chances import blues_chance
from games.rules.arena.computer.foresight import coming_home
from games.rules.arena.computer.roles import goals
from games.rules.arena.computer.style import NORMAL
from games.rules.arena.computer.survey import Survey, steps_from
from games.rules.arena.lab import fairness
from games.rules.arena.state import End, Move
from games.rules.basics import LEVELS, SIDES, other
from games.rules.dice import RandomDice, ScriptedDice
from games.rules.simulation import computer_play, computer_setup
from tests.rules.arena.sandbox import BLUE_BASE, RED_BASE, Sandbox, counter
from tests.rules.arena.test_computer import first_choice, play_phase
from tests.rules.arena.test_tournament import CENTRE, TOURNAMENT, home_with_the_flag, orb_game

every_level = pytest.mark.parametrize("level", LEVELS)


def walk_to_the_flag_and_back(game, state):
    """With the fastest counter. The others stay where they are, and shoot if they can."""
    side, terrain = state.turn, game.setup.terrain
    walker = max(game.setup.team[side], key=lambda fighter: fighter.speed)
    piece = state.pieces[walker.number]
    steps = steps_from(terrain, terrain.base[side if piece.carrying else other(side)])
    moves = [action for action in game.legal_actions(state) if isinstance(action, Move) and action.piece == walker.id]
    onward = [move for move in moves if steps[move.to] < steps[piece.at]]
    return [RULEBOOK.best_shot(game, state) or min(onward, key=lambda move: steps[move.to], default=End(side))]


@pytest.mark.parametrize("rules", [{}, TOURNAMENT], ids=["classic", "tournament"])
@pytest.mark.parametrize("board", RULEBOOK.boards, ids=lambda board: board.slug)
def test_easy_does_not_lose_to_one_counter_walking_to_the_flag_and_back(board, rules):
    game = RULEBOOK.open(computer_setup(RULEBOOK, {"blue": "normal", "red": "easy"}, rules, board.layout))
    winners = []
    for seed in range(10):
        random = Random(seed)
        dice = RandomDice(random)
        state = game.start(dice).state
        while side := game.to_act(state):
            walking = side == "blue"
            for action in (
                walk_to_the_flag_and_back(game, state)
                if walking
                else RULEBOOK.computer_actions(game, state, "easy", random)
            ):
                state = game.apply(state, action, dice).state
        winners.append(state.outcome.winner)
    assert winners.count("blue") <= 2


@every_level
@pytest.mark.parametrize("mode", ["flag", "orbs"])
def test_line_ups_and_first_moves_vary(level, mode):
    levels = dict.fromkeys(SIDES, level)
    game = RULEBOOK.open(computer_setup(RULEBOOK, levels, TOURNAMENT | {"mode": mode}))
    line_ups, openings = set(), set()
    for seed in range(6):
        dice = RandomDice(Random(0))
        play = computer_play(RULEBOOK, game, game.start(dice).state, levels, dice, seed)
        ends = (step.state for action, step in play if action == End("blue"))
        for seen, state in zip((line_ups, openings), ends, strict=False):
            seen.add(tuple(piece.at for piece in state.pieces[:6]))
    assert min(len(line_ups), len(openings)) >= 4


@every_level
def test_a_carrier_at_home_stays_there_and_wins(level):
    assert play_phase(home_with_the_flag(), level).end().view["winner"] == "blue"


@every_level
def test_a_carrier_that_is_about_to_win_is_shot_before_an_easier_kill(level):
    play = home_with_the_flag([counter(8, 2, hp=1)], [counter(6, 2, "ray-gun")]).stand_still()
    assert first_choice(play, level).target == "b1"


@pytest.mark.parametrize(("speed", "awaited"), [(8, RED_BASE), (7, None)])
def test_the_first_mover_expects_a_carrier_that_can_still_get_home(speed, awaited):
    play = Sandbox([counter(12, 0)], [counter(*BLUE_BASE, speed=speed)], hold_it=True)
    holder = coming_home(play.game.setup, play.end().take("r1").move("r1", (4, 4)).end().state)
    assert (holder and holder.piece.at) == awaited


@every_level
def test_under_orb_points_counters_wait_at_the_centre_and_leave_the_enemys_base_alone(level):
    play = orb_game([counter(1, 4)], [counter(4, 6, speed=5)]).take("b1").move("b1", BLUE_BASE).end()
    x, y = play_phase(play, level)["r1"]["at"]
    assert abs(x - CENTRE[0]) + abs(y - CENTRE[1]) <= 2


@every_level
def test_an_orb_that_returns_under_a_counter_is_taken_and_carried_off(level):
    play = orb_game([counter(1, 4), counter(*CENTRE)]).take("b1").move("b1", BLUE_BASE).stand_still()
    assert play_phase(play, level)["b2"]["carrying"] == "orb"


def goal_of_the_last_red(play, **changes):
    survey = Survey(play.game.setup, play.state, replace(NORMAL, **changes))
    goal = goals(survey, play.state, Random(0))[len(play.state.pieces) - 1]
    return set(survey.terrain.squares(goal))


def test_a_besieger_heads_for_the_enemys_base_only_while_they_carry_an_orb():
    def game():
        return orb_game([counter(*CENTRE)], [counter(8, 4), counter(2, 0)], orbs=[CENTRE])

    assert goal_of_the_last_red(game().take("b1").end(), besieges=True) == {BLUE_BASE}
    assert goal_of_the_last_red(game().take("b1").end()) != {BLUE_BASE}
    assert goal_of_the_last_red(game().end(), besieges=True) != {BLUE_BASE}


def test_a_counter_waits_at_the_centre_rather_than_chase_a_carrier_that_is_only_a_little_nearer():
    play = orb_game([counter(1, 4, speed=1)], [counter(4, 2)]).take("b1").end()
    assert goal_of_the_last_red(play, waiting=0) != {CENTRE}
    assert goal_of_the_last_red(play) == {CENTRE}


def test_the_experts_odds_of_a_death_are_those_of_every_roll_of_the_dice():
    play = Sandbox([counter(2, 2, "pistol"), counter(2, 3, "rifle", accuracy=5)], [counter(5, 2, hp=7)]).end()
    foreseen = Casualties(play.game.setup, play.state).survival(play.game.setup.by_id["r1"])
    start, deaths = play.end().state, 0
    for faces in product(range(1, 7), repeat=4):
        state, dice = start, ScriptedDice(faces)
        while state.round == 1:
            state = play.game.apply(state, RULEBOOK.best_shot(play.game, state), dice).state
        deaths += state.scores["blue"].kills
    assert foreseen == pytest.approx(float(1 - Fraction(deaths, 6**4)))
    assert 0 < foreseen < 1


def test_the_expert_knows_a_held_flag_from_one_that_will_be_shot_down():
    def chance(hp):
        play = home_with_the_flag(red=[counter(4, 3, "ray-gun")], hp=hp).end()
        return blues_chance(play.game.setup, play.state)

    assert chance(hp=7) == 1
    assert chance(hp=6) < 0.6


def test_with_a_flag_to_hold_the_expert_values_an_advance_above_a_sixth_guard():
    def chance(x):
        guards = [counter(1, y) for y in (2, 3, 4, 5, 6)]
        play = Sandbox([*guards, counter(x, 4), counter(8, 0)], [counter(12, 8)], hold_it=True).end()
        return blues_chance(play.game.setup, play.state)

    assert chance(2) < chance(3) < chance(4)


@pytest.mark.parametrize(("hold_it", "side", "looks"), [(True, "blue", 1), (True, "red", 2), (False, "red", 1)])
def test_the_expert_looks_again_when_it_moves_last_for_a_held_flag(monkeypatch, hold_it, side, looks):
    looked_at = []
    monkeypatch.setattr(search.Search, "_with_better_square", lambda _, best, unit: looked_at.append(unit) or best)
    play = Sandbox([counter(3, 2)], [counter(9, 6)], hold_it=hold_it)
    first_choice(play if side == "blue" else play.end(), "expert")
    assert len(looked_at) == looks


def test_the_expert_counts_a_banked_orb_above_a_carried_one():
    def chance(to):
        play = orb_game([counter(1, 4)], target=3).take("b1").move("b1", to).end()
        return blues_chance(play.game.setup, play.state)

    assert chance(BLUE_BASE) > chance((0, 3))


@pytest.mark.parametrize("first", SIDES)
def test_the_expert_can_foresee_either_roll_for_initiative(first):
    play = orb_game([counter(1, 4)], initiative=True).end()
    ahead = likeliest_next_round(play.game.setup, play.state, first)
    assert (ahead.round, ahead.turn) == (2, first)


def test_the_expert_stops_searching_once_its_work_is_spent(monkeypatch):
    def work(budget):
        monkeypatch.setattr(search, "MOST_WORK", budget)
        play = Sandbox([counter(3, y, "pistol") for y in range(6)], [counter(9, y, "pistol") for y in range(6)])
        thought = search.Search(play.game, play.state, Random(0))
        assert thought.plan()[-1] == End("blue")
        return thought.work

    assert 1000 < work(1000) < 2000 < work(10_000)


def test_the_fairness_table_has_a_figure_under_every_heading(capsys):
    fairness.main(["--games", "2", "--lesser-games", "1", "--maps", "pit", "--modes", "orbs"])
    headings, _, row = (line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines())
    figures = dict(zip(headings, row, strict=True))
    assert (figures["Map"], figures["By objective"], figures["Turtle"]) == ("The Pit", "100%", "0%")
