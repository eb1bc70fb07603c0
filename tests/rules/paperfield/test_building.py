import pytest

from tests.rules.paperfield.sandbox import RIVERS, column, position, refused

CAMP = [(0, 15), (1, 15), (3, 15)]
TWO_LOST = [(0, 24), None, ("artillery", None)]


def test_f4_all_three_dice_must_show_build():
    with refused("Roll the construction dice"):
        position().build("tent", (0, 15))
    with refused("all three"):
        position().roll("construction", "build", "blank", "build").build("tent", (0, 15))


def test_f4_one_thing_is_built_a_turn():
    with refused("already built"):
        position().may_build().build("tent", (0, 15)).build("tent", (1, 15))


def test_f4_an_unused_build_is_lost_with_the_next_die_or_the_turn():
    with refused("too late"):
        position().may_build().steps(2).build("tent", (0, 15))
    with refused("Roll the construction dice"):
        position().may_build().end().build("tent", (0, 15))


def test_f4_a_land_needs_no_unit_of_your_own_and_enemy_tents_do_not_matter():
    table = position(tents={"red": [(0, 5), (1, 5), (2, 5)]}).may_build().build("tent", (3, 5))
    assert (table.view["structures"]["3,5"], table.view["owners"]["3,5"]) == ("tent", "blue")


@pytest.mark.parametrize("box", [(-1, 15), (5, 15), (0, 10**30)])
def test_f4_nothing_is_built_off_the_field(box):
    with refused("off the field"):
        position().may_build().build("tent", box)


def test_f5_any_unit_in_a_deposit_of_two_returns_and_acts_at_once():
    table = position(TWO_LOST, [(4, 12), (4, 0)]).may_build().build("unit", (4, 20), "b3")
    assert table.view["deposit"]["blue"] == ["b2"]
    assert table.shots(1).shoot("b3", (4, 12), 6).view["pieces"]["r1"]["wrecked"]


def test_f5_a_deposit_of_one_is_not_enough():
    with refused("It holds 1 unit"):
        position([(0, 24), None]).may_build().build("unit", (4, 20), "b2")


@pytest.mark.parametrize(
    ("box", "piece", "why"),
    [
        ((4, 19), "b2", "own base lands"),
        ((0, 0), "b2", "own base lands"),
        ((0, 24), "b2", "not empty"),
        ((2, 22), "b2", "not empty"),
        ((4, 20), "b1", "not in your deposit"),
        ((4, 20), "r1", "not yours"),
        ((4, 20), None, "which unit"),
    ],
)
def test_f5_a_unit_comes_from_the_deposit_to_an_empty_box_of_a_base_land(box, piece, why):
    with refused(why):
        position(TWO_LOST).may_build().build("unit", box, piece)


def test_f5_an_enemy_in_the_base_land_stops_rebuilding():
    with refused("holds an enemy unit"):
        position(TWO_LOST, [(4, 24)]).may_build().build("unit", (0, 20), "b2")


@pytest.mark.parametrize(
    ("box", "why"),
    [
        ((0, 10), "a plain, a hamlet"),
        ((0, 25), "a plain, a hamlet"),
        ((0, 30), "a plain, a hamlet"),
        ((0, 20), "where a base stands"),
        ((2, 17), "centre"),
        ((3, 16), "a house"),
        ((0, 15), "Blue's Tank"),
        ((1, 15), "Red's tent"),
        ((0, 5), "holds an enemy unit"),
    ],
)
def test_f6_a_tent_needs_an_empty_outer_box_of_a_camp_land(box, why):
    field = column("red-base", "plain", "town", "hamlet", "blue-base", "river", "bridge")
    table = position([(0, 15)], [(4, 5)], field, tents={"red": [(1, 15)]}).may_build()
    with refused(why):
        table.build("tent", box)
    assert table.build("tent", (4, 19)).view["structures"]["4,19"] == "tent"


def test_f6_a_side_has_three_tents_in_a_land_at_most():
    with refused("3 of your tents at most"):
        position(tents={"blue": CAMP}).may_build().build("tent", (4, 15))


def test_f7_a_new_base_keeps_its_tents_gives_cover_and_rebuilds_units():
    table = position(TWO_LOST, tents={"blue": CAMP}).may_build().build("base", (2, 17))
    table.end().end().may_build().build("unit", (4, 15), "b2")
    assert [table.view["structures"][box] for box in ("0,15", "1,15", "3,15", "2,17")] == ["tent"] * 3 + ["base"]
    assert "b2" in table.view["cover"]
    with refused("where a base stands"):
        table.end().end().may_build().build("tent", (4, 19))


@pytest.mark.parametrize(
    ("setup", "box", "why"),
    [
        ({"tents": {"blue": CAMP[:2], "red": CAMP[2:]}}, (2, 17), "has 2 tents"),
        ({"tents": {"blue": CAMP}}, (2, 16), "centre box"),
        ({"tents": {"blue": CAMP}, "blue": [(2, 17)]}, (2, 17), "not empty"),
        ({"tents": {"blue": CAMP}, "red": [(4, 19)]}, (2, 17), "holds an enemy unit"),
    ],
)
def test_f7_a_base_needs_three_own_tents_an_empty_centre_and_no_enemy(setup, box, why):
    with refused(why):
        position(**setup).may_build().build("base", box)


def test_f8_a_new_bridge_carries_either_side_at_once():
    table = position([(0, 18), (4, 24)], [(1, 14), (4, 0)], RIVERS).may_build().build("bridge", (0, 17))
    assert "0,17" not in table.view["owners"]
    table.steps(3).move("b1", (0, 15)).end().steps(4).move("r1", (0, 17))
    assert (table.at("b1"), table.at("r1")) == ((0, 15), (0, 17))


@pytest.mark.parametrize(
    ("box", "why"), [((0, 16), "open river"), ((0, 20), "open river"), ((2, 17), "already"), ((0, 7), "enemy unit")]
)
def test_f8_a_bridge_needs_open_river_and_no_enemy(box, why):
    with refused(why):
        position(red=[(4, 5)], field=RIVERS).may_build().build("bridge", box)
