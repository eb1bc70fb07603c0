from collections import deque
from random import Random

import pytest

from games.rules.arena import RULEBOOK
from games.rules.dice import ScriptedDice
from games.rules.geometry import STEPS, around, distance
from tests.rules.arena.sandbox import BLUE_BASE, BLUE_RESPAWN, RED_BASE, RED_RESPAWN, Sandbox, counter, refused


def test_g1_a_diagonal_is_two_steps_but_counts_as_around():
    play = Sandbox([counter(5, 4, speed=1)], [counter(7, 3)])
    assert play.reach("b1") == {(5, 3), (4, 4), (6, 4), (5, 5)}
    assert play.move("b1", (6, 4))["b1"]["in_combat"]


def test_a2_blue_then_red_may_simply_confirm():
    play = Sandbox([{}] * 6, [{}] * 6)
    assert play.moment == (1, "blue", "deploy")
    assert play.end().moment == (1, "red", "deploy")
    assert play.end().moment == (1, "blue", "move")
    for side, point in (("b", BLUE_RESPAWN), ("r", RED_RESPAWN)):
        assert len({play[f"{side}{n}"]["at"] for n in range(1, 7)} & set(around(point))) == 6


def test_a2_counters_may_stack_or_stay_but_only_around_the_point():
    play = Sandbox([{}, {}], [{}], walls=[(0, 0)])
    play.place("b1", (0, 1)).place("b2", (0, 1)).place("b2", (0, 1))
    assert play["b1"]["at"] == play["b2"]["at"] == (0, 1)
    for square in (BLUE_RESPAWN, (0, 0), (3, 1), (-1, 0)):
        with refused("around the respawn point, B2"):
            play.place("b1", square)
    with refused("this is deployment"):
        play.move("b1", (0, 2))


@pytest.mark.parametrize("board", RULEBOOK.boards, ids=lambda board: board.slug)
def test_a2_a_mirror_match_starts_symmetrically(board):
    rows = board.layout["rows"]
    team = [{"speed": speed} for speed in (4, 4, 5, 3, 2, 3)]
    game = RULEBOOK.open({"map": rows, "blue": team, "red": team})
    squares = [piece.at for piece in game.start(ScriptedDice([])).state.pieces]
    assert [(len(rows[0]) - 1 - x, len(rows) - 1 - y) for x, y in squares[:6]] == squares[6:]


def test_a3_walls_and_enemies_block_but_allies_do_not():
    play = Sandbox([counter(3, 0), counter(4, 0)], [counter(3, 3)], walls=[(2, 0)])
    for square, reason in [((2, 0), "C1 is a wall"), ((3, 3), "An enemy stands on D4"), ((3, -1), "off the map")]:
        with refused(reason):
            play.move("b1", square)
    with refused("already on D1"):
        play.move("b1", (3, 0))
    assert {(4, 0), (7, 0)} <= play.reach("b1")


def test_a3_a_step_does_not_wrap_round_the_edge():
    assert Sandbox([counter(12, 1, speed=1)]).reach("b1") == {(12, 0), (11, 1), (12, 2)}


def test_a4_steps_are_spent_in_legs_and_come_back_next_round():
    play = Sandbox([counter(3, 3), counter(3, 6)])
    play.move("b1", (4, 3)).move("b2", (4, 6)).move("b1", (6, 3))
    with refused("takes 2 steps, and Little Joe has 1 left"):
        play.move("b1", (8, 3))
    assert play.stand_still()["b1"]["steps"] == 4


def test_a4_a_path_goes_round_an_orb_unless_the_counter_is_laden():
    play = Sandbox([counter(3, 3, speed=9)], orbs=[[4, 3], [6, 3]])
    assert play.move("b1", (5, 3))["b1"]["steps"] == 5
    assert play["b1"]["carrying"] is None
    assert play.move("b1", (4, 3)).move("b1", (7, 3))["b1"]["steps"] == 1


def test_a4_a_path_crosses_a_flag_square_only_when_there_is_nothing_to_do_there():
    play = Sandbox([counter(12, 3, speed=2), counter(11, 4)])
    assert (12, 5) not in play.reach("b1")
    assert (12, 5) in play.move("b2", RED_BASE).reach("b1")


def test_a4_a_carrier_cannot_run_through_its_own_base():
    play = Sandbox([counter(0, 2, speed=3)], orbs=[[0, 3], [6, 6]]).move("b1", (0, 3))
    assert BLUE_BASE in play.reach("b1")
    assert (0, 5) not in play.reach("b1")


def test_a5_contact_ends_movement_and_no_path_passes_an_enemy():
    play = Sandbox([counter(3, 0, speed=5)], [counter(5, 1)])
    with refused("takes 10 steps"):
        play.move("b1", (7, 0))
    play.move("b1", (4, 0))
    assert (play["b1"]["stopped"], play.reach("b1")) == (True, set())


def test_a5_an_enemy_can_close_a_corridor():
    play = Sandbox([counter(3, 0)], [counter(5, 1)], walls=[(5, y) for y in range(2, 9)])
    with refused("has no way to H1"):
        play.move("b1", (7, 0))


def test_a6_breaking_off_from_two_enemies_costs_one_die_and_only_once():
    play = Sandbox([counter(5, 4)], [counter(6, 3), counter(6, 5)])
    assert play.move("b1", (4, 4), dice=[5])["b1"]["hp"] == 15
    assert not play.step.undoable
    assert play.move("b1", (1, 4))["b1"]["hp"] == 15


def test_a6_one_step_that_stays_around_every_enemy_is_free_and_final():
    play = Sandbox([counter(5, 4)], [counter(6, 3), counter(6, 5)]).move("b1", (6, 4))
    assert (play["b1"]["hp"], play["b1"]["steps"]) == (20, 0)


def test_a6_one_step_that_leaves_one_of_them_is_not_free():
    assert Sandbox([counter(5, 4)], [counter(6, 3), counter(6, 5)]).move("b1", (5, 3), dice=[2])["b1"]["hp"] == 18


def test_a6_going_out_and_back_round_the_same_enemy_is_not_free():
    assert Sandbox([counter(5, 3)], [counter(6, 4)]).move("b1", (6, 3), dice=[])["b1"]["hp"] == 20
    assert Sandbox([counter(5, 3)], [counter(6, 4)]).move("b1", (7, 3), dice=[1])["b1"]["hp"] == 19


def test_a6_a_counter_killed_breaking_off_drops_its_orb_where_it_stood():
    play = Sandbox([counter(5, 4, hp=3)], [counter(6, 4)], orbs=[[5, 4]]).take("b1").move("b1", (2, 4), dice=[3])
    assert (play["b1"]["at"], play.view["orbs"]) == (None, ((5, 4),))
    assert play.view["scores"]["red"]["kills"] == 1


def test_only_your_own_living_counters_act():
    play = Sandbox([counter(3, 3) | {"at": None}])
    for piece, reason in [("b1", "off the board"), ("r1", "one of Red's counters"), ("b9", "no such counter")]:
        with refused(reason):
            play.move(piece, (3, 4))


def plain_search(start, speed, walls, enemies):
    """A3 to A5 again, square by square."""
    stops = {square for enemy in enemies for square in around(enemy)} | {RED_BASE}
    steps, queue = {start: 0}, deque([start])
    while queue:
        x, y = here = queue.popleft()
        if steps[here] < speed and (here == start or here not in stops):
            for there in [(x + dx, y + dy) for dx, dy in STEPS]:
                if 0 <= there[0] < 13 and 0 <= there[1] < 9 and there not in {*steps, *walls, *enemies}:
                    steps[there] = steps[here] + 1
                    queue.append(there)
    return {square: count for square, count in steps.items() if square not in (start, BLUE_BASE)}, stops


def test_reach_and_paths_agree_with_a_plain_search_on_random_maps():
    free = sorted({(x, y) for x in range(13) for y in range(9)} - {BLUE_BASE, RED_BASE, BLUE_RESPAWN, RED_RESPAWN})
    for seed in range(150):
        start, *squares = Random(seed).sample(free, 28)
        enemies, walls = squares[:3], squares[3:]
        play = Sandbox([counter(*start, speed=seed % 12)], [counter(*at) for at in enemies], walls)
        expected, stops = plain_search(start, seed % 12, walls, enemies)
        moves = play.advice["pieces"]["b1"]["moves"]
        assert play.reach("b1") == expected.keys()
        assert {move["to"]: move["steps"] for move in moves} == expected
        for path in (move["path"] for move in moves):
            assert path[0] == start
            assert set(map(distance, path, path[1:])) == {1}
            assert not set(path[1:-1]) & {*stops, *walls}
