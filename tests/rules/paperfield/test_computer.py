from random import Random

import pytest

from games.rules.basics import LEVELS, SIDES, other
from games.rules.dice import RandomDice
from games.rules.geometry import distance, in_sight
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.computer.zones import Zones
from games.rules.paperfield.state import Move, RollDie
from games.rules.simulation import play_game
from tests.rules.paperfield.sandbox import RIVERS, column, position


def choice(table, level):
    return RULEBOOK.computer_actions(table.game, table.state, level, Random(0))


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


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_lost_unit_is_rebuilt_strongest_first(level):
    table = position([(0, 24), ("rocket-truck", None), None]).may_build()
    assert play(table, level).view["deposit"]["blue"] == ["b2"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_force_cut_off_by_a_river_builds_a_bridge(level):
    table = position([(0, 20), (1, 20)], field=column("red-base", "plain", "town", "river", "blue-base")).may_build()
    assert "bridge" in play(table, level).view["structures"].values()


@pytest.mark.parametrize("level", LEVELS)
def test_a_bridge_that_the_side_needs_is_not_shot(level):
    table = position([(2, 20)], field=RIVERS).steps("tool")
    assert RollDie("blue", "firing") not in choice(table, level)


def test_hard_splits_its_steps_to_conquer_rather_than_fire():
    table = position([(0, 16), (4, 17), (0, 24)], [("rocket-truck", (0, 11)), (4, 0)]).steps(5)
    assert play(table, "hard").view["winner"] == "blue"


def test_hard_moves_into_reach_before_it_fires():
    table = position([(0, 22), (4, 24), None], [("rocket-truck", (0, 14)), (4, 9), None]).steps(3)
    assert isinstance(choice(table, "hard")[0], Move)
    assert choice(play(table, "hard"), "hard") == [RollDie("blue", "firing")]


def test_hard_shoots_the_unit_that_is_about_to_conquer_where_normal_shoots_the_weakest():
    table = position([(0, 6)], [("assault-gun", (0, 9)), (4, 10), ("rocket-truck", (0, 0))]).shots(1)
    assert (choice(table, "hard")[0].to, choice(table, "normal")[0].to) == ((0, 9), (0, 0))


def test_traced_fire_agrees_with_reach_and_sight():
    field = RULEBOOK.open({}).setup.field
    zones = Zones(field, field.buildings, longest_reach=9)
    for origin in [(0, 0), (14, 12), (7, 12), (2, 13), (5, 24)]:
        zone = zones.under_fire(zones.bit[origin], reach=7)
        for box in field.neighbours:
            expected = 0 < distance(origin, box) <= 7 and in_sight(origin, box, field.buildings)
            assert bool(zone & zones.bit[box]) == expected
