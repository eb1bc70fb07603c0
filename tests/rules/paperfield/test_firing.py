import pytest

from tests.rules.paperfield.sandbox import RIVERS, column, position, refused

FAR = (4, 0)


def test_f11_the_firing_die_needs_a_target():
    with refused("in reach and in sight"):
        position().shots(1)


def test_f11_a_bridge_is_target_enough():
    assert position([(2, 20)], field=RIVERS).shots(2).view["shots"] == 2


def test_f11_each_shot_has_its_own_unit_and_target():
    for second in ("b1", "b2"):
        table = position([(0, 20), (1, 20)], [(0, 16), (1, 16), FAR]).shots(2)
        table.shoot("b1", (0, 16), 5).shoot(second, (1, 16), 5)
        assert [table.view["pieces"][piece]["wrecked"] for piece in ("r1", "r2")] == [True, True]


def test_f11_there_are_only_as_many_shots_as_the_die_shows():
    table = position(red=[(0, 19)])
    with refused("Roll the firing die"):
        table.shoot("b1", (0, 19), 6)
    with refused("no shots left"):
        table.shots(1).shoot("b1", (0, 19), 2).shoot("b1", (0, 19), 6)


@pytest.mark.parametrize(("kind", "reach"), [("tank", 6), ("assault-gun", 7), ("artillery", 8), ("rocket-truck", 9)])
def test_f12_reach_counts_the_targets_box_and_no_diagonals(kind, reach):
    edge, beyond = (1, 25 - reach), (1, 24 - reach)
    table = position([(kind, (0, 24))], [edge, beyond]).shots(1)
    with refused(f"{reach + 1} boxes away"):
        table.shoot("b1", beyond, 6)
    assert table.shoot("b1", edge, 6).view["pieces"]["r1"]["wrecked"]


@pytest.mark.parametrize(
    ("gun", "target"),
    [((3, 14), (3, 10)), ((0, 12), (2, 12)), ((2, 24), (2, 20)), ((2, 4), (2, 0))],
    ids=["house", "church", "own base", "enemy base"],
)
def test_f12_buildings_block_sight(gun, target):
    with refused("cannot see"):
        position([gun, (4, 16)], [target, (4, 17)]).shots(1).shoot("b1", target, 6)


def test_f12_units_tents_and_rivers_hide_nothing():
    table = position([(0, 20), (0, 19)], [(0, 15), (0, 16)], RIVERS, tents={"red": [(0, 18)]})
    assert table.shots(1).shoot("b1", (0, 15), 5).view["pieces"]["r1"]["wrecked"]


def test_f12_a_line_passes_one_corner_but_not_between_two():
    field = column("red-base", "plain", "town", "hamlet", "blue-base")
    table = position([(2, 16)], [(4, 14), FAR], field, tents={"blue": [(0, 15), (1, 15), (4, 19)]})
    assert (3, 17) in table.advice["covers"]["b1"]
    assert (3, 17) not in table.may_build().build("base", (2, 17)).advice["covers"]["b1"]


@pytest.mark.parametrize(("box", "strength"), [((0, 4), 2), ((2, 2), 6), ((2, 7), 4)], ids=["tent", "base", "bridge"])
def test_f13_f16_a_structure_is_shot_once_its_land_is_clear_and_goes_at_once(box, strength):
    guard = (4, box[1] - 1)
    table = position([(2, 5)], [guard, (0, 24)], RIVERS, tents={"red": [(0, 4)]}).shots(2)
    with refused("while an enemy unit is in its land"):
        table.shoot("b1", box, 6)
    table.shoot("b1", guard, 6).shoot("b1", box, strength)
    assert f"{box[0]},{box[1]}" not in table.view["structures"]
    assert table.step.events[0]["strength"] == strength


@pytest.mark.parametrize(
    ("box", "why"),
    [
        ((2, 22), "own side"),
        ((1, 20), "own side"),
        ((2, 17), "with a unit or a wreck on it"),
        ((0, 19), "no enemy unit"),
        ((0, 25), "off the field"),
    ],
)
def test_f13_nothing_else_is_a_target(box, why):
    with refused(why):
        position([(0, 20), (2, 17)], [(0, 21)], RIVERS, tents={"blue": [(1, 20)]}).shots(1).shoot("b1", box, 6)


def test_f13_a_unit_on_a_bridge_is_hit_and_its_wreck_shields_the_bridge():
    table = position([(2, 20)], [(2, 17), FAR], RIVERS).shots(2).shoot("b1", (2, 17), 6)
    assert table.view["structures"]["2,17"] == "bridge"
    with refused("with a unit or a wreck on it"):
        table.shoot("b1", (2, 17), 6)


def test_f14_a_roll_of_the_strength_destroys_and_lower_rolls_do_not_add_up():
    table = position(red=[(0, 19), FAR]).shots(2).shoot("b1", (0, 19), 4).shoot("b1", (0, 19), 4)
    assert table.said == "Blue's Tank fires at Red's Tank 1 on A20. 4 is less than strength 5: no harm done."
    assert not table.view["pieces"]["r1"]["wrecked"]
    assert "5 matches strength 5: destroyed" in table.end().end().shots(1).shoot("b1", (0, 19), 5).said


@pytest.mark.parametrize(
    ("gun", "target", "wrecked"),
    [((0, 15), (0, 14), False), ((0, 5), (0, 4), False), ((0, 19), (0, 20), True), ((0, 14), (0, 15), True)],
    ids=["town", "its own base land", "our base land", "plain"],
)
def test_f14_cover_adds_one_in_the_town_and_at_home(gun, target, wrecked):
    table = position([gun, None], [("artillery", target), FAR]).shots(1).shoot("b1", target, 3)
    assert table.view["pieces"]["r1"]["wrecked"] is wrecked


def test_f14_the_gear_jams_one_gun_for_one_turn():
    table = position([(0, 20), (1, 20)], [(0, 16), FAR]).steps(2).shots(2).shoot("b1", (0, 16), "gear")
    assert (table.view["jammed"], table.view["shots"]) == (["b1"], 1)
    with refused("jammed"):
        table.shoot("b1", (0, 16), 6)
    table.shoot("b2", (0, 16), 2).move("b1", (0, 19)).end().end()
    assert table.shots(1).shoot("b1", (0, 16), 6).view["pieces"]["r1"]["wrecked"]


@pytest.mark.parametrize(
    "setup",
    [{"red": [(0, 19)]}, {"tents": {"red": [(0, 19)]}}, {"blue": [(2, 5)], "red": [(4, 24)]}],
    ids=["unit", "tent", "base"],
)
def test_f15_a_shot_at_the_enemy_must_be_taken(setup):
    table = position(**setup).steps(2).shots(1)
    x, y = table.at("b1")
    with refused("must shoot"):
        table.end()
    with refused("must shoot"):
        table.move("b1", (x + 1, y))


def test_f15_a_shot_at_a_bridge_may_be_given_up():
    assert position([(2, 20)], field=RIVERS).shots(2).end().view["turn"] == "red"
    with refused("no shots left"):
        position([(2, 20)], field=RIVERS).steps(2).shots(2).move("b1", (2, 19)).shoot("b1", (2, 17), 6)


def test_f15_a_jam_in_the_only_gun_frees_the_turn():
    assert position(red=[(0, 19)]).shots(2).shoot("b1", (0, 19), "gear").end().view["turn"] == "red"


def test_f16_a_wreck_is_no_target_and_goes_to_the_deposit_on_its_owners_turn():
    table = position(red=[(0, 19), FAR]).shots(2).shoot("b1", (0, 19), 6)
    assert table.view["pieces"]["r1"] == {"at": (0, 19), "wrecked": True}
    with refused("no enemy unit"):
        table.shoot("b1", (0, 19), 6)
    assert table.end().view["pieces"]["r1"] == {"at": None, "wrecked": False}
    assert "Red's wrecked Tank 1 goes to the deposit." in table.said


def test_f16_a_land_that_loses_its_base_is_a_camp_land_and_the_game_goes_on():
    table = position([(2, 6)], [(4, 5), None, None]).shots(1).shoot("b1", (2, 2), 6).end().may_build()
    with refused("own base lands"):
        table.build("unit", (0, 0), "r2")
    table.build("tent", (0, 0)).steps(6).move("r1", (2, 2))
    assert (table.view["winner"], table.view["cover"]) == (None, [])


def test_f16_a_destroyed_bridge_is_open_river():
    with refused("open river is there"):
        position([(2, 18)], field=RIVERS).steps(2).shots(1).shoot("b1", (2, 17), 4).move("b1", (2, 17))
