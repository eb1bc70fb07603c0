import pytest

from games.rules.arena import RULEBOOK
from games.rules.errors import GameOver
from games.rules.simulation import computer_setup
from tests.rules.arena.sandbox import BLUE_BASE, RED_BASE, Sandbox, counter, refused


def test_a14_a_capture_wins_at_once_even_with_your_own_flag_gone():
    play = Sandbox([counter(11, 4, speed=20)], [counter(0, 5)]).end().move("r1", BLUE_BASE).move("r1", (0, 7)).end()
    assert play.move("b1", RED_BASE).view["flags"]["red"] == {"at": RED_BASE, "carrier": "b1"}
    play.move("b1", BLUE_BASE)
    assert (play.view["winner"], play.view["turn"], play.state.outcome.by_objective) == ("blue", None, True)
    assert play.game.tally(play.state).pieces[0].captures == 1
    with pytest.raises(GameOver):
        play.end()


def test_a14_there_is_only_one_flag_to_take():
    play = Sandbox([counter(11, 4), counter(11, 4)]).move("b1", RED_BASE).move("b2", RED_BASE)
    assert (play["b2"]["carrying"], play.legal("take")) == (None, [])


def test_a15_each_counter_gives_the_flag_once_a_phase_for_no_step():
    play = Sandbox([counter(11, 4), counter(11, 3), counter(10, 4)]).move("b1", RED_BASE)
    with refused("too far away"):
        play.give("b1", "b3")
    for target in ("b1", "r1"):
        with refused("another counter of the same side"):
            play.give("b1", target)
    play.give("b1", "b2").give("b2", "b1")
    assert (play["b1"]["steps"], play["b2"]["steps"]) == (3, 4)
    with refused("already handed"):
        play.give("b1", "b2")
    assert play.stand_still().give("b1", "b2")["b2"]["carrying"] == "flag"


def test_a15_a_stopped_carrier_can_still_give():
    play = Sandbox([counter(11, 3), counter(11, 3)], [counter(12, 5)]).move("b1", (12, 3)).move("b1", RED_BASE)
    assert play["b1"]["stopped"]
    assert play.give("b1", "b2")["b2"]["carrying"] == "flag"


def test_a15_giving_to_an_ally_on_your_own_flag_square_wins():
    play = Sandbox([counter(11, 4, speed=13), counter(0, 5)], open_flag=False).move("b2", BLUE_BASE)
    assert play.move("b1", RED_BASE).move("b1", (1, 3)).give("b1", "b2").view["winner"] == "blue"


def test_a16_the_flag_goes_home_when_its_carrier_dies():
    play = Sandbox([counter(11, 4, hp=6)], [counter(9, 8, "ray-gun")]).move("b1", RED_BASE).move("b1", (9, 4))
    play.stand_still().shoot("r1", "b1", "ray-gun")
    assert (play.view["flags"]["red"], play["b1"]["carrying"]) == ({"at": RED_BASE, "carrier": None}, None)


def test_a17_your_own_flag_square_may_be_crossed_but_not_stood_on():
    play = Sandbox([counter(0, 3, speed=2)])
    with refused("own flag square"):
        play.move("b1", BLUE_BASE)
    assert (0, 5) in play.reach("b1")


@pytest.mark.parametrize("setup", [{"open_flag": False}, {"orbs": [[6, 6]]}])
def test_a17_can_be_switched_off_and_never_applies_to_orbs(setup):
    assert BLUE_BASE in Sandbox([counter(0, 3)], **setup).reach("b1")


@pytest.mark.parametrize(
    ("board", "count", "squares"),
    [
        (0, 1, [[10, 6]]),
        (0, 2, [[8, 0], [12, 12]]),
        (0, 3, [[8, 0], [10, 6], [12, 12]]),
        (0, 4, [[3, 11], [8, 0], [12, 12], [17, 1]]),
        (1, 3, [[7, 2], [7, 5], [7, 8]]),
        (1, 5, [[4, 8], [7, 2], [7, 5], [7, 8], [10, 2]]),
    ],
)
def test_a18_orbs_take_the_centre_and_then_opposite_pairs(board, count, squares):
    levels = {"blue": "easy", "red": "easy"}
    setup = computer_setup(RULEBOOK, levels, {"mode": "orbs", "orbs": count}, RULEBOOK.boards[board].layout)
    assert setup["orbs"] == squares


def test_a19_a_counter_carries_one_orb_and_banking_the_last_wins():
    play = Sandbox([counter(3, 4, speed=9), counter(2, 3)], orbs=[[2, 4], [1, 4]]).move("b1", (2, 4)).move("b1", (1, 4))
    assert play.view["orbs"] == ((1, 4),)
    with refused("already carries an orb"):
        play.take("b1")
    with refused("Orbs cannot be handed over"):
        play.give("b1", "b2")
    assert (play.move("b1", BLUE_BASE).view["banked"], play.view["winner"]) == ({"blue": 1, "red": 0}, None)
    assert play.move("b1", (1, 4)).move("b1", BLUE_BASE).view["winner"] == "blue"


def thief_in_blues_base():
    """Red has stolen one of two orbs and still stands on Blue's base. Blue has the other in hand."""
    blue = [counter(2, 4, "bazooka", speed=9), counter(5, 4, "ray-gun")]
    play = Sandbox(blue, [counter(0, 8, hp=6), counter(0, 8)], orbs=[[1, 4], [3, 4]])
    play.move("b1", (1, 4)).move("b1", BLUE_BASE).move("b1", (2, 4)).move("b1", (3, 4)).end()
    return play.move("r1", BLUE_BASE).move("r2", (0, 6)).end()


def test_a19_a_banked_orb_can_be_stolen_and_an_empty_base_gives_nothing():
    play = thief_in_blues_base()
    assert (play["r1"]["carrying"], play.view["banked"]) == ("orb", {"blue": 0, "red": 0})
    assert Sandbox([counter(11, 4)], orbs=[[6, 6]]).move("b1", RED_BASE)["b1"]["carrying"] is None


def test_a20_an_orb_dropped_on_a_flag_square_is_banked_for_its_owner():
    play = thief_in_blues_base().shoot("b2", "r1", "ray-gun")
    assert (play.view["banked"], play.view["orbs"]) == ({"blue": 1, "red": 0}, ())


def last_orb_about_to_drop_into_blues_base(blue, red):
    return Sandbox(blue, [counter(0, 5, hp=1), *red], orbs=[[0, 5]]).end().take("r1").move("r1", BLUE_BASE)


def test_a19_no_splash_is_rolled_after_the_last_orb_is_banked():
    play = last_orb_about_to_drop_into_blues_base([counter(5, 4, "bazooka")], [counter(0, 6)]).end()
    assert play.advice["pieces"]["b1"]["shots"][0]["splash"][0]["hit"] == 0
    assert play.shoot("b1", "r1", "bazooka", [6, 1]).view["winner"] == "blue"


def test_a19_no_combat_is_fought_after_the_last_orb_is_banked():
    play = last_orb_about_to_drop_into_blues_base([counter(1, 3), counter(8, 4)], [counter(9, 4)]).end([1, 6, 6, 1])
    assert (play.view["winner"], play.view["round"]) == ("blue", 1)


def test_a21_a_counter_may_take_what_it_finds_itself_on_for_no_step():
    for play, load in [(Sandbox([counter(*RED_BASE)]), "flag"), (Sandbox([counter(5, 5)], orbs=[[5, 5]]), "orb")]:
        assert play["b1"]["carrying"] is None
        assert (play.take("b1")["b1"]["carrying"], play["b1"]["steps"]) == (load, 4)
    with refused("nothing for Little Joe to pick up on F6"):
        Sandbox([counter(5, 5)]).take("b1")


def test_a22_the_only_side_to_have_taken_the_flag_wins_even_after_losing_it():
    play = Sandbox([counter(11, 4, hp=6)], [counter(5, 4, "ray-gun")], round_limit=1).move("b1", RED_BASE)
    play.stand_still().shoot("r1", "b1", "ray-gun")
    assert (play.view["winner"], play.view["round"], play.state.outcome.by_objective) == ("blue", 1, False)
    assert play["b1"]["at"] is None


def test_a22_ground_is_by_walking_distance_and_beats_kills():
    walls = [(3, y) for y in range(1, 9)]
    blue, red = [counter(5, 7), counter(2, 0, hp=6)], [counter(6, 0, "ray-gun")]
    play = Sandbox(blue, red, walls, round_limit=2).stand_still().shoot("r1", "b2", "ray-gun")
    assert play.view["scores"]["blue"]["ground"] == 1
    assert play.stand_still().end().state.outcome.text == "The last round is over. Blue wins on ground, 2 to 0."


def test_a22_level_ground_goes_to_kills_and_then_is_a_draw():
    blue, red = [counter(6, 0, "ray-gun")], [counter(6, 8, hp=6)]
    assert Sandbox(blue, red, round_limit=1).stand_still().shoot("b1", "r1", "ray-gun").view["winner"] == "blue"
    assert Sandbox(blue, red, round_limit=1).stand_still().end().view["winner"] == "draw"


def test_a22_a_flag_taken_by_both_sides_goes_to_ground():
    blue, red = [counter(11, 4), counter(9, 0)], [counter(1, 4)]
    play = Sandbox(blue, red, round_limit=1).move("b1", RED_BASE).end().move("r1", BLUE_BASE).end()
    assert [play.state.scores[side].took_flag for side in ("blue", "red")] == [True, True]
    assert play.state.outcome.text == "The last round is over. Blue wins on ground, 2 to 1."


def test_a22_orbs_level_on_orbs_goes_to_kills():
    blue, red = [counter(2, 4), counter(6, 8, hp=6)], [counter(10, 4), counter(6, 0, "ray-gun")]
    play = Sandbox(blue, red, orbs=[[1, 4], [11, 4], [3, 7]], round_limit=1)
    play.move("b1", (1, 4)).move("b1", BLUE_BASE).end().move("r1", (11, 4)).move("r1", RED_BASE).end()
    assert play.view["banked"] == {"blue": 1, "red": 1}
    assert play.shoot("r2", "b2", "ray-gun").state.outcome.text == "The last round is over. Red wins on kills, 1 to 0."


def test_a22_orbs_goes_to_orbs_banked_before_kills_and_ignores_ground():
    play = Sandbox([counter(2, 4, hp=6)], [counter(5, 4, "ray-gun")], orbs=[[1, 4], [6, 6]], round_limit=1)
    assert (
        play.move("b1", (1, 4)).move("b1", BLUE_BASE).stand_still().shoot("r1", "b1", "ray-gun").view["winner"]
        == "blue"
    )
    assert Sandbox([counter(9, 0)], orbs=[[6, 6]], round_limit=1).stand_still().view["winner"] == "draw"


@pytest.mark.parametrize(("setup", "last"), [({}, (30, None)), (RULEBOOK.presets["as_printed"], (31, "blue"))])
def test_a22_is_thirty_rounds_unless_playing_as_printed(setup, last):
    play = Sandbox([counter(3, 3)], **setup)
    for _ in range(30):
        play.stand_still()
    assert play.moment[:2] == last
