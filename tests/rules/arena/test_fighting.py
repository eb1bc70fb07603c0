import pytest

from tests.rules.arena.sandbox import BLUE_RESPAWN, Sandbox, counter, edited_weapons, refused

TIE = [1, 1]
FIRST_WOUNDS, SECOND_WOUNDS = [6, 1, 6, 1], [1, 6, 6, 1]


def fights(play):
    return [{event["piece"], event["target"]} for event in play.step.events if event["type"] == "combat"]


def test_a_round_is_moves_then_combat_then_blues_shots_then_reds():
    play = Sandbox([counter(5, 4, "pistol")], [counter(6, 4, "pistol")])
    moments = [play.moment, play.end().moment, play.end(TIE).moment, play.end().moment, play.end().moment]
    assert moments == [
        (1, "blue", "move"),
        (1, "red", "move"),
        (1, "blue", "shoot"),
        (1, "red", "shoot"),
        (2, "blue", "move"),
    ]


def test_a7_pairs_fight_in_blues_order_and_then_reds():
    play = Sandbox([counter(5, 5), counter(5, 4)], [counter(6, 5), counter(6, 4)]).stand_still(TIE * 4)
    assert fights(play) == [{"b1", "r1"}, {"b1", "r2"}, {"b2", "r1"}, {"b2", "r2"}]


def test_a7_a_death_cancels_later_pairs():
    play = Sandbox([counter(5, 5), counter(5, 4)], [counter(6, 5, hp=1), counter(6, 3)]).stand_still(FIRST_WOUNDS + TIE)
    assert fights(play) == [{"b1", "r1"}, {"b2", "r2"}]


def test_a7_walls_that_meet_at_a_corner_do_not_stop_a_combat():
    assert Sandbox([counter(5, 4)], [counter(6, 5)], [(6, 4), (5, 5)]).stand_still(FIRST_WOUNDS).hp() == [20, 19]


@pytest.mark.parametrize(
    ("dice", "hp"),
    [([3, 3], [20, 20]), ([4, 3, 3, 5], [20, 20]), ([4, 3, 4, 5], [20, 15]), ([3, 4, 2, 2], [17, 20])],
    ids=["tied fight", "tied blow", "blue wounds", "red wounds"],
)
def test_a8_the_higher_attacks_and_must_beat_the_defence(dice, hp):
    assert Sandbox([counter(5, 4, "chainsaw")], [counter(6, 4, "sword")]).stand_still(dice).hp() == hp


def test_a8_combat_is_added_to_the_roll():
    play = Sandbox([counter(5, 4, combat=6)], [counter(6, 4, combat=2)]).stand_still([1, 4, 1, 1])
    assert "1 + Combat 6 beats 4 + Combat 2: Little Joe attacks." in play.log
    assert "1 + WS 1 beats 1 + DC 0: 1 damage." in play.log


def test_a8_the_last_to_move_rolls_first_in_later_rounds_too():
    play = Sandbox([counter(5, 4)], [counter(8, 4)])
    assert play.end().move("r1", (6, 4)).end(TIE).rollers == ["red", "blue"]
    assert play.stand_still(TIE).rollers == ["red", "blue"]
    assert play.move("b1", (5, 3)).stand_still(TIE).rollers == ["blue", "red"]


def test_a8_blue_rolls_first_if_neither_has_moved():
    assert Sandbox([counter(5, 4)], [counter(6, 4)]).stand_still(TIE).rollers == ["blue", "red"]


def test_a8_respawning_counts_as_moving():
    play = Sandbox([counter(2, 1, hp=1)], [counter(5, 1)]).end().move("r1", (3, 1)).end(FIRST_WOUNDS)
    assert play.end().move("r1", (2, 1)).end(TIE).rollers == ["red", "blue"]
    play.stand_still(FIRST_WOUNDS)
    assert play.stand_still(TIE).rollers == ["blue", "red"]


def test_a9_a_counter_swaps_to_its_best_weapon_for_each_job():
    play = Sandbox([counter(5, 4, "sword", "chainsaw")], [counter(6, 4)])
    assert play.stand_still(FIRST_WOUNDS).hp() == [20, 15]
    assert "Little Joe swaps the Sword for the Chainsaw." in play.log
    assert play["b1"]["hand"] == "chainsaw"
    assert play.stand_still([1, 6, 3, 1]).hp() == [20, 15]
    assert play["b1"]["hand"] == "sword"


def test_a9_a_shot_may_use_any_gun_carried():
    play = Sandbox([counter(2, 4, "pistol", "rifle", "rifle")], [counter(8, 4)]).stand_still()
    assert [shot["gun"] for shot in play.legal("shoot")] == ["rifle"]
    with refused("does not carry that gun"):
        play.shoot("b1", "r1", "sniper")
    assert "swaps the Pistol for the Rifle" in play.shoot("b1", "r1", "rifle", [1, 6]).log
    assert play["b1"]["gun"] == "rifle"


@pytest.mark.parametrize(
    ("target", "walls", "seen"),
    [
        ((7, 5), [(5, 4)], False),
        ((7, 5), [(5, 5)], False),
        ((7, 5), [(4, 5), (6, 4)], True),
        ((5, 6), [(4, 4)], True),
        ((5, 6), [(4, 4), (3, 5)], False),
        ((5, 6), [(4, 4), (4, 6)], True),
        ((6, 5), [(5, 4), (4, 5)], False),
    ],
)
def test_g2_sight_is_blocked_inside_a_wall_or_between_two_at_one_corner(target, walls, seen):
    play = Sandbox([counter(3, 4, "sniper")], [counter(*target, "sniper")], walls)
    assert bool(play.stand_still().legal("shoot")) is seen
    assert bool(play.end().legal("shoot")) is seen


def test_g2_counters_do_not_block_sight():
    play = Sandbox([counter(2, 4, "rifle"), counter(3, 4)], [counter(8, 4), counter(6, 4)]).stand_still()
    assert {shot["target"] for shot in play.legal("shoot")} == {"r1", "r2"}


def test_a10_each_counter_has_one_shot_at_an_enemy_in_range():
    blue = [counter(2, 4, "pistol"), counter(2, 5, "sniper"), counter(2, 6)]
    play = Sandbox(blue, [counter(5, 6), counter(6, 6)]).stand_still()
    with refused("6 squares away, and the Pistol has a range of 5"):
        play.shoot("b1", "r2", "pistol")
    with refused("not an enemy"):
        play.shoot("b1", "b2", "pistol")
    with refused("has no gun"):
        play.shoot("b3", "r1", "pistol")
    play.shoot("b1", "r1", "pistol", TIE)
    with refused("already shot"):
        play.shoot("b1", "r1", "pistol")


def test_a10_a_side_with_no_shot_is_passed_over():
    play = Sandbox([counter(2, 4, "pistol")], [counter(8, 4, "rifle")])
    assert play.stand_still().moment == (1, "red", "shoot")
    assert play.shoot("r1", "b1", "rifle", TIE).moment == (2, "blue", "move")


def test_a10_killing_the_only_target_ends_everyones_shooting():
    play = Sandbox([counter(2, 4, "ray-gun"), counter(2, 5, "rifle")], [counter(6, 4, "rifle", hp=6)]).stand_still()
    assert play.shoot("b1", "r1", "ray-gun").moment == (2, "blue", "move")


@pytest.mark.parametrize(
    ("gun", "dice", "hp"),
    [("rifle", [4, 3], 16), ("rifle", [3, 3], 20), ("sniper", [3, 3], 14), ("sniper", [2, 3], 20), ("ray-gun", [], 14)],
)
def test_a11_accuracy_must_beat_speed_however_far_the_target_walked(gun, dice, hp):
    play = Sandbox([counter(2, 4, "rifle", "sniper", "ray-gun")], [counter(10, 4)]).end().move("r1", (6, 4)).end()
    assert play.shoot("b1", "r1", gun, dice)["r1"]["hp"] == hp


def test_a11_the_log_shows_the_arithmetic():
    play = Sandbox([counter(2, 4, "rifle")], [counter(6, 4)]).stand_still().shoot("b1", "r1", "rifle", [4, 3])
    assert "4 + Accuracy 4 beats 3 + Speed 4: 4 damage" in play.log
    assert play.rollers == ["blue", "red"]


def test_a12_splash_rolls_for_everyone_in_the_block_and_in_sight():
    blue = [counter(4, 2, "bazooka"), counter(3, 4)]
    red = [counter(8, 6), counter(6, 4), counter(6, 4), counter(8, 4)]
    play = Sandbox(blue, red, walls=[(7, 4)]).stand_still().shoot("b1", "r2", "bazooka", [6, 1, 4, 3, 6])
    assert play.hp() == [16, 20, 20, 14, 16, 20]


def test_a12_a_miss_has_no_splash_and_a_kill_still_does():
    blue, red = [counter(1, 4, "bazooka")], [counter(6, 4, hp=6), counter(7, 4)]
    assert Sandbox(blue, red).stand_still().shoot("b1", "r1", "bazooka", TIE).hp() == [20, 6, 20]
    assert Sandbox(blue, red).stand_still().shoot("b1", "r1", "bazooka", [6, 1, 4])["r2"]["hp"] == 16


def test_a12_follows_an_edited_table():
    weapons = edited_weapons("bazooka", strength=9, splash_radius=3, splash_roll=2, splash_reduction=1)
    play = Sandbox([counter(1, 4, "bazooka")], [counter(6, 4), counter(9, 4)], weapons=weapons).stand_still()
    assert play.shoot("b1", "r1", "bazooka", [6, 1, 2]).hp() == [20, 11, 12]


def test_a13_the_dead_return_next_round_with_full_hp_and_their_gear():
    play = Sandbox([counter(5, 4, "sword", hp=1)], [counter(6, 4), counter(9, 4, "pistol")])
    play.stand_still(SECOND_WOUNDS)
    assert (play.moment, play["b1"]["at"], play["b1"]["hp"]) == ((2, "blue", "move"), BLUE_RESPAWN, 1)
    assert (play["b1"]["hand"], play["b1"]["steps"]) == ("sword", 4)


def test_a13_an_enemy_on_the_point_moves_the_respawn_to_the_first_free_square():
    play = Sandbox([counter(0, 0) | {"at": None}], [counter(1, 1), counter(1, 0)], walls=[(0, 0)])
    assert play.stand_still()["b1"]["at"] == (2, 0)


def test_a13_with_no_free_square_a_counter_waits():
    walls = [(0, 0), (1, 0), (2, 0), (0, 1), (0, 2), (1, 2), (2, 2)]
    play = Sandbox([counter(0, 0) | {"at": None}], [counter(1, 1), counter(2, 1)], walls)
    assert play.stand_still()["b1"]["at"] is None
    assert play.end().move("r2", (4, 1)).end()["b1"]["at"] == (2, 1)


def test_a13_friendly_fire_is_a_kill_for_the_other_side():
    play = Sandbox([counter(4, 4, "bazooka", hp=4)], [counter(6, 4, hp=5)]).stand_still()
    tally = play.game.tally(play.shoot("b1", "r1", "bazooka", [6, 1, 6]).state)
    assert tally.kills == {"blue": 1, "red": 1}
    assert [(piece.damage, piece.kills) for piece in tally.pieces] == [(5, 1), (0, 0)]
