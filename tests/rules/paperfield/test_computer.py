from random import Random

import pytest

from games.rules.basics import SIDES, other
from games.rules.dice import RandomDice
from games.rules.geometry import distance, in_sight
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.computer.exposure import ON_THE_WAY, exposure_in
from games.rules.paperfield.computer.zones import Zones, first_value
from games.rules.paperfield.position import Position
from games.rules.paperfield.state import Build, End, Move, RollDie
from games.rules.simulation import play_game
from tests.rules.paperfield.sandbox import RIVERS, Sandbox, column, position

LEVELS = RULEBOOK.levels


def choice(table, level, seed=0):
    return RULEBOOK.computer_actions(table.game, table.state, level, Random(seed))


def play(table, level):
    for action in choice(table, level):
        table.step = table.game.apply(table.state, action, RandomDice(Random(0)))
    return table


@pytest.mark.parametrize(("stronger", "weaker"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(stronger, weaker):
    setup, sides = {}, SIDES * 15
    results = [
        play_game(RULEBOOK, setup, {side: stronger, other(side): weaker}, seed) for seed, side in enumerate(sides)
    ]
    assert sum(result.outcome.winner == side for result, side in zip(results, sides, strict=True)) >= 18


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finishes_on_a_sideways_field_with_edited_tables_and_no_round_limit(level):
    layout = {"lands": [["blue-base", "river", "town", "hamlet", "red-base"]], "force": {"rocket-truck": 9, "tank": 2}}
    tables = RULEBOOK.printed_tables()
    tables["units"][3] |= {"reach": 20, "strength": 7}
    tables["dice"] |= {"movement": [1, 1, 9, 12, 12, 12], "damage": [1, 2, 3, 4, 8, 12], "firing": [0, 0, 0, 1, 1, 4]}
    setup = RULEBOOK.compose({"round_limit": None}, layout, tables, {})
    assert play_game(RULEBOOK, setup, dict.fromkeys(SIDES, level), seed=1).outcome.by_objective


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_a_lost_unit_is_rebuilt_strongest_first(level):
    table = position([(0, 24), ("rocket-truck", None), None]).may_build()
    assert play(table, level).view["deposit"]["blue"] == ["b2"]


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_a_force_cut_off_by_a_river_builds_a_bridge(level):
    table = position([(0, 20), (1, 20)], field=column("red-base", "plain", "town", "river", "blue-base")).may_build()
    assert "bridge" in play(table, level).view["structures"].values()


@pytest.mark.parametrize("level", LEVELS)
def test_a_bridge_that_the_side_needs_is_not_shot(level):
    table = position([(2, 20)], field=RIVERS).steps("tool")
    assert RollDie("blue", "firing") not in choice(table, level)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_planner_splits_its_steps_to_conquer_rather_than_fire(level):
    table = position([(0, 16), (4, 17), (0, 24)], [("rocket-truck", (0, 11)), (4, 0)]).steps(5)
    assert play(table, level).view["winner"] == "blue"


def test_hard_moves_into_reach_before_it_fires():
    table = position([(0, 22), (4, 24), None], [("rocket-truck", (0, 14)), (4, 9), None]).steps(3)
    assert isinstance(choice(table, "hard")[0], Move)
    assert choice(play(table, "hard"), "hard") == [RollDie("blue", "firing")]


def test_hard_shoots_the_unit_that_is_about_to_conquer_where_normal_shoots_the_weakest():
    table = position([(0, 6)], [("assault-gun", (0, 9)), (4, 10), ("rocket-truck", (0, 0))]).shots(1)
    assert (choice(table, "hard")[0].to, choice(table, "normal")[0].to) == ((0, 9), (0, 0))


def test_expert_shoots_the_unit_that_is_about_to_conquer():
    table = position([(0, 6)], [("assault-gun", (0, 9)), (4, 10), ("rocket-truck", (0, 0))]).shots(1)
    assert choice(table, "expert")[0].to == (0, 9)


def test_expert_moves_into_reach_to_stop_a_conquest():
    table = position([(0, 18), (4, 24), (3, 24)], [("rocket-truck", (0, 9)), (4, 10), None]).steps(3)
    assert choice(play(table, "expert"), "expert") == [RollDie("blue", "firing")]


def test_expert_beats_normal_and_plays_the_same_game_from_the_same_seed():
    def game(seed):
        return play_game(RULEBOOK, {}, {"blue": "expert", "red": "normal"}, seed)

    results = [game(seed) for seed in range(8)]
    assert sum(result.outcome.winner == "blue" for result in results) >= 5
    assert game(0) == results[0]


def test_the_chance_of_a_shot_follows_the_movement_die():
    table = position([(0, 24)])
    exposure = exposure_in(Position(table.game.setup, table.state))
    ahead, back = exposure.from_gun((0, 24), 6), exposure.on_target((0, 14), 6)
    # Row 18 is in reach, and each row beyond takes one more step. The die shows the tool, 2, 3, 4, 5 or 6.
    chances = [first_value(ahead, exposure.zones.bit[0, row]) for row in (18, 17, 14, 12, 11)]
    assert chances == pytest.approx([1, ON_THE_WAY * 5 / 6, ON_THE_WAY * 3 / 6, ON_THE_WAY / 6, 0])
    assert first_value(back, exposure.zones.bit[0, 24]) == chances[2]


@pytest.mark.parametrize("level", LEVELS)
def test_equal_moves_are_not_chosen_in_compass_order(level):
    field = [["red-base", "plain", "plain"], ["plain", "town", "plain"], ["plain", "plain", "blue-base"]]
    field = [[*row, "plain"] for row in field] + [["plain"] * 4]
    table = position([(19, 19)], [(0, 0)], field=field).steps(2)
    assert {choice(table, level, seed)[0].to for seed in range(40)} >= {(17, 19), (18, 18), (19, 17)}


@pytest.mark.parametrize("level", LEVELS)
def test_equal_sites_for_a_rebuilt_unit_are_not_chosen_in_compass_order(level):
    table = position([(0, 24), None, None]).may_build()
    builds = [choice(table, level, seed)[0] for seed in range(40)]
    assert {build.to for build in builds if isinstance(build, Build)} == {(x, 20) for x in range(5)}


@pytest.mark.parametrize("level", LEVELS)
def test_line_ups_vary_and_are_legal(level):
    line_ups = set()
    for seed in range(8):
        table = Sandbox({"first": "blue"})
        for action in choice(table, level, seed):
            table.step = table.game.apply(table.state, action, RandomDice(Random(0)))
        assert table.state.turn == "red"
        line_ups.add(table.state.at)
    assert len(line_ups) > 2


def test_a_force_that_fills_its_base_land_stays_as_it_is():
    layout = {"lands": column("red-base", "town", "blue-base"), "force": {"tank": 12, "artillery": 12}}
    table = Sandbox(RULEBOOK.compose({}, layout, RULEBOOK.printed_tables(), {}) | {"first": "blue"})
    assert choice(table, "hard") == [End("blue")]


def test_traced_fire_agrees_with_reach_and_sight():
    field = RULEBOOK.open({}).setup.field
    zones = Zones(field, field.buildings, longest_reach=9)
    for origin in [(0, 0), (14, 12), (7, 12), (2, 13), (5, 24)]:
        zone = zones.under_fire(zones.bit[origin], reach=7)
        for box in field.neighbours:
            expected = 0 < distance(origin, box) <= 7 and in_sight(origin, box, field.buildings)
            assert bool(zone & zones.bit[box]) == expected
