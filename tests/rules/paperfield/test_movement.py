import pytest

from tests.rules.paperfield.sandbox import RIVERS, position, refused


def test_f9_steps_are_shared_out_until_they_are_spent():
    table = position([(0, 24), (4, 24)]).steps(5).move("b1", (0, 23)).move("b2", (3, 23))
    assert (table.view["steps"], table.step.undoable) == (2, True)
    with refused("needs 3 steps to reach A21. You have 2"):
        table.move("b1", (0, 20))
    with refused("no steps left"):
        table.move("b1", (0, 21)).move("b1", (0, 20))


def test_f9_nothing_moves_without_a_number_on_the_die():
    with refused("Roll the movement die"):
        position().move("b1", (0, 23))
    with refused("tool"):
        position().steps("tool").move("b1", (0, 23))


def test_f9_steps_left_after_firing_go_in_any_direction():
    table = position([(0, 20)], [(0, 15)]).steps(4).move("b1", (0, 19)).shots(1).shoot("b1", (0, 15), 2)
    assert table.move("b1", (0, 17)).move("b1", (0, 18)).view["steps"] == 0


def test_f9_steps_are_lost_when_the_turn_ends():
    assert position().steps(6).end().view["steps"] == 0


def test_f9_a_unit_in_the_deposit_cannot_move():
    with refused("in your deposit"):
        position([(0, 24), None]).steps(2).move("b2", (0, 23))


@pytest.mark.parametrize(
    "between", [{"blue": [(0, 19), (0, 18)]}, {"tents": {"blue": [(0, 18)]}}, {"tents": {"red": [(0, 18)]}}]
)
def test_f10_own_units_and_tents_are_passed_but_not_stopped_on(between):
    table = position(**{"blue": [(0, 19)], **between}).steps(2)
    with refused("not empty"):
        table.move("b1", (0, 18))
    assert table.move("b1", (0, 17)).step.events[0]["path"] == [(0, 19), (0, 18), (0, 17)]


@pytest.mark.parametrize(
    ("start", "obstacle", "end", "steps"),
    [
        ((0, 20), (0, 19), (0, 18), 4),
        ((2, 23), (2, 22), (2, 21), 4),
        ((2, 3), (2, 2), (2, 1), 4),
        ((2, 11), (3, 11), (4, 11), 4),
        ((0, 13), (1, 13), (2, 13), 4),
        ((0, 18), (0, 17), (0, 16), 6),
    ],
    ids=["enemy", "own base", "enemy base", "house", "church", "river"],
)
def test_f10_obstacles_are_driven_around(start, obstacle, end, steps):
    table = position([start, None], [(0, 19)], RIVERS).steps(6)
    with refused("not empty"):
        table.move("b1", obstacle)
    assert table.move("b1", end).view["steps"] == 6 - steps


def test_f10_a_unit_may_stop_on_a_bridge():
    assert position([(2, 18)], field=RIVERS).steps(2).move("b1", (2, 17)).at("b1") == (2, 17)


def test_f10_a_wreck_on_the_bridge_closes_the_way():
    table = position([(2, 18)], [(2, 17), (4, 0)], RIVERS).steps(6).shots(1).shoot("b1", (2, 17), 6)
    with refused("the wreck of Red's Tank 1"):
        table.move("b1", (2, 17))
    with refused("no way through"):
        table.move("b1", (2, 16))
