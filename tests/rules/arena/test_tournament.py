"""The Tournament house rules, A27 to A32, each alone and together."""

import json

import pytest

from games.rules.arena import RULEBOOK
from games.rules.dice import ScriptedDice
from games.rules.errors import Malformed
from tests.rules.arena.sandbox import BLUE_BASE, BLUE_RESPAWN, RED_BASE, RED_RESPAWN, Sandbox, counter, refused, rows

TOURNAMENT = RULEBOOK.presets["tournament"]
CENTRE = (6, 4)


def kinds(play):
    return [event["type"] for event in play.step.events]


def points(play):
    return [score["points"] for score in play.view["scores"].values()]


def test_every_tournament_rule_is_off_unless_the_setup_asks():
    scenery = RULEBOOK.open({"mode": "orbs"}).scenery()
    assert not any(scenery[rule] for rule in TOURNAMENT)


def test_a_state_saved_before_these_rules_plays_on():
    play = Sandbox([counter(2, 2), counter(0, 0, at=None)])
    saved = json.loads(play.game.dump(play.state))
    del saved["first"]
    saved["pieces"] = [piece[:13] for piece in saved["pieces"]]
    saved["scores"] = {side: score[:4] for side, score in saved["scores"].items()}
    assert play.game.load(json.dumps(saved)) == play.state
    assert play["b2"]["returns"] == 2


@pytest.mark.parametrize("rule", [{"hold_it": 1}, {"orb_points": 0}, {"orb_points": True}, {"initiative": "yes"}])
def test_a_rule_of_the_wrong_kind_is_refused_by_name(rule):
    with pytest.raises(Malformed, match=next(iter(rule))):
        RULEBOOK.open(rule)


def test_a27_hp_is_halved_and_rounded_up_at_the_start_and_on_return():
    blue, red = [counter(2, 2, "ray-gun", hp=25), counter(0, 0, hp=1)], [counter(6, 2, hp=11)]
    play = Sandbox(blue, red, half_health=True)
    assert play.hp() == [piece["hp"] for piece in play.game.scenery()["pieces"].values()] == [13, 1, 6]
    assert play.stand_still().advice["pieces"]["b1"]["shots"][0]["kill"] == 1
    play.shoot("b1", "r1", "ray-gun")
    assert (play["r1"]["at"], play["r1"]["hp"]) == (RED_RESPAWN, 6)


def test_a28_red_shoots_first_so_a_counter_that_it_kills_never_fires():
    play = Sandbox([counter(2, 2, "ray-gun", hp=6)], [counter(6, 2, "ray-gun", hp=6)], return_fire=True).stand_still()
    assert (play.moment, play.view["shoots_first"]) == ((1, "red", "shoot"), "red")
    assert play.shoot("r1", "b1", "ray-gun").moment == (2, "blue", "move")
    assert play.view["scores"]["blue"]["kills"] == 0


def test_a28_blue_shoots_and_then_moves_in_one_sitting():
    play = Sandbox([counter(2, 2, "ray-gun")], [counter(6, 2, "ray-gun")], return_fire=True).stand_still()
    assert play.end().moment == (1, "blue", "shoot")
    assert play.end().moment == (2, "blue", "move")


def test_a28_a_side_with_no_shot_is_passed_over():
    assert Sandbox([counter(2, 2, "ray-gun")], [counter(6, 2)], return_fire=True).stand_still().moment[1] == "blue"


def home_with_the_flag(blue=(), red=None, hp=20, **rules):
    play = Sandbox([counter(*RED_BASE, speed=14, hp=hp), *blue], red, hold_it=True, **rules)
    return play.take("b1").move("b1", BLUE_BASE)


def test_a29_a_capture_wins_only_when_the_round_ends():
    play = home_with_the_flag()
    assert (kinds(play), play.view["winner"], play.step.undoable) == (["move", "hold"], None, True)
    play.stand_still()
    assert kinds(play) == ["capture", "game_over"]
    assert (play.state.outcome.winner, play.state.outcome.by_objective, play.state.round) == ("blue", True, 1)
    assert play.game.tally(play.state).pieces[0].captures == 1


def test_a29_the_advice_calls_the_move_a_hold_and_not_a_capture():
    play = Sandbox([counter(*RED_BASE, speed=14)], hold_it=True).take("b1")
    assert {move["errand"] for move in play.advice["pieces"]["b1"]["moves"]} == {None, "hold"}


def test_a29_a_carrier_killed_at_home_captures_nothing():
    play = home_with_the_flag(red=[counter(4, 3, "ray-gun")], hp=6).stand_still().shoot("r1", "b1", "ray-gun")
    assert (play.view["winner"], play.view["flags"]["red"]["at"]) == (None, RED_BASE)
    assert play.game.tally(play.state).pieces[0].captures == 0


def test_a29_a_carrier_that_leaves_or_hands_over_does_not_win():
    assert home_with_the_flag().move("b1", (0, 3)).stand_still().view["winner"] is None
    assert home_with_the_flag([counter(1, 3)]).give("b1", "b2").stand_still().view["winner"] is None


def test_a29_a_flag_given_to_an_ally_at_home_must_be_held_too():
    play = Sandbox([counter(*RED_BASE, speed=11), counter(*BLUE_BASE)], hold_it=True, open_flag=False)
    play.take("b1").move("b1", (1, 4)).give("b1", "b2")
    assert (kinds(play), play.view["winner"]) == (["give", "hold"], None)
    assert play.stand_still().view["winner"] == "blue"


def both_home(**rules):
    play = Sandbox([counter(*RED_BASE, speed=14)], [counter(*BLUE_BASE, speed=14)], hold_it=True, **rules)
    play.take("b1").move("b1", (6, 0)).end().take("r1").move("r1", (6, 8)).end()
    return play.move("b1", BLUE_BASE).end().move("r1", RED_BASE).end()


def test_a29_play_goes_on_while_both_sides_are_home_and_ends_when_one_is_not():
    play = both_home()
    assert (kinds(play)[0], play.moment) == ("standoff", (3, "blue", "move"))
    assert play.move("b1", (0, 3)).stand_still().view["winner"] == "red"


def test_a29_in_the_last_round_a_held_flag_comes_before_the_tie_breaks():
    assert home_with_the_flag(round_limit=1).stand_still().state.outcome.reason == "capture"
    assert both_home(round_limit=2).state.outcome.reason == "round_limit"


def test_a29_without_points_the_last_orb_can_still_be_stolen_before_the_round_ends():
    def banked():
        play = Sandbox([counter(2, 4)], [counter(0, 8)], orbs=[[2, 4]], hold_it=True)
        return play.take("b1").move("b1", BLUE_BASE).move("b1", (0, 2)).end()

    assert banked().view["winner"] is None
    assert banked().end().state.outcome.reason == "orbs"
    assert banked().move("r1", BLUE_BASE).end().view["winner"] is None


def test_a30_a_killed_counter_misses_one_whole_round():
    play = Sandbox([counter(2, 2, "ray-gun")], [counter(6, 2, hp=6)], slow_return=True).stand_still()
    play.shoot("b1", "r1", "ray-gun")
    assert (play.state.round, play["r1"]["at"], play["r1"]["returns"]) == (2, None, 3)
    assert play.end().advice["pieces"]["r1"]["reason"].endswith("until the next round.")
    with refused("off the board"):
        play.move("r1", (5, 5))
    assert (play.end()["r1"]["at"], play["r1"]["returns"]) == (RED_RESPAWN, None)


def test_a30_a_counter_that_dies_breaking_off_waits_as_long_as_any():
    play = Sandbox([counter(5, 5, hp=1)], [counter(6, 5)], slow_return=True).move("b1", (2, 5), [1])
    assert play.advice["pieces"]["b1"]["reason"].endswith("until round 3.")
    assert play.stand_still()["b1"]["at"] is None
    assert play.stand_still()["b1"]["at"] == BLUE_RESPAWN


def orb_game(blue, red=None, orbs=((1, 4),), target=2, **rules):
    ground = rows()
    ground[4] = "B.o...o...o.R"
    return Sandbox(blue, red, orbs=[list(orb) for orb in orbs], map=ground, orb_points=target, **rules)


def test_a31_a_banked_orb_scores_and_is_back_in_the_centre_for_the_next_round():
    play = orb_game([counter(1, 4)]).take("b1").move("b1", BLUE_BASE)
    assert (points(play), play.view["orbs"], play.view["banked"]["blue"], play.view["winner"]) == ([1, 0], (), 1, None)
    play.stand_still()
    assert (points(play), play.view["orbs"], play.view["banked"]["blue"]) == ([1, 0], (CENTRE,), 0)
    assert kinds(play)[0] == "orb_returned"


def test_a31_nothing_can_be_stolen_and_a_path_may_cross_the_enemys_base():
    play = orb_game([counter(1, 4, speed=9)], [counter(0, 6, speed=3)]).take("b1").move("b1", BLUE_BASE)
    play.move("b1", (5, 1)).end()
    assert (0, 3) in play.reach("r1")
    assert play.move("r1", BLUE_BASE)["r1"]["carrying"] is None
    with refused("nothing"):
        play.take("r1")


def test_a31_orbs_share_the_centre_and_are_taken_one_at_a_time_even_from_under_a_counter():
    play = orb_game([counter(1, 4), counter(1, 4), counter(*CENTRE)], orbs=[(1, 4), (1, 4)], target=3)
    play.take("b1").move("b1", BLUE_BASE).take("b2").move("b2", BLUE_BASE).stand_still()
    assert (play.view["orbs"], play["b3"]["carrying"]) == ((CENTRE, CENTRE), None)
    assert play.take("b3").view["orbs"] == (CENTRE,)


def race(**rules):
    play = orb_game([counter(1, 4)], [counter(11, 4)], orbs=[(1, 4), (11, 4)], **rules)
    return play.take("b1").move("b1", BLUE_BASE).end()


def test_a31_the_points_win_only_at_the_end_of_a_round_and_with_the_lead():
    assert race(target=1).view["winner"] is None
    outcome = race(target=1).end().state.outcome
    assert (outcome.winner, outcome.reason, outcome.by_objective) == ("blue", "orbs", True)
    level = race(target=1).take("r1").move("r1", RED_BASE).end()
    assert (kinds(level)[0], level.view["winner"], points(level)) == ("standoff", None, [1, 1])


def test_a31_at_the_round_limit_points_decide_and_then_kills():
    assert race(round_limit=1).end().state.outcome.text.endswith("Blue wins on points, 1 to 0.")
    assert race(round_limit=1).take("r1").move("r1", RED_BASE).end().view["winner"] == "draw"
    assert race().game.scenery()["tie_breaks"] == [("points", "Points"), ("kills", "Kills")]


def test_a31_an_orb_dropped_on_a_flag_square_scores_for_its_owner_and_the_splash_still_rolls():
    blue = [counter(11, 4, hp=1), counter(12, 3, hp=1)]
    play = orb_game(blue, [counter(8, 4, "bazooka")], orbs=[(11, 4)], target=1)
    play.take("b1").move("b1", RED_BASE).stand_still()
    shot = play.advice["pieces"]["r1"]["shots"][0]
    assert shot["splash"][0]["hit"] == shot["hit"] / 2
    play.shoot("r1", "b1", "bazooka", [6, 1, 4])
    assert (points(play), play.view["winner"], play["b2"]["at"]) == ([0, 1], "red", None)


def test_a31_on_a_map_with_no_gold_orbs_return_to_the_most_central_of_their_first_squares():
    assert Sandbox([counter(2, 2)], orbs=[[1, 4], [5, 3]], orb_points=2).game.scenery()["orb_centre"] == (5, 3)


@pytest.mark.parametrize(("roll", "first", "second"), [(3, "red", "blue"), (4, "blue", "red")])
def test_a32_a_die_picks_the_first_mover_from_round_two(roll, first, second):
    play = orb_game([counter(2, 2)], initiative=True)
    assert play.moment == (1, "blue", "move")
    assert (play.stand_still([roll]).moment, play.view["moves_first"]) == ((2, first, "move"), first)
    assert play.end().moment == (2, second, "move")
    assert play.end([6]).moment == (3, "blue", "move")


@pytest.mark.parametrize(("return_fire", "order"), [(True, ["blue", "red"]), (False, ["red", "blue"])])
def test_a32_the_order_of_shooting_follows_the_order_of_moving(return_fire, order):
    play = orb_game([counter(2, 2, "ray-gun")], [counter(6, 2, "ray-gun")], initiative=True, return_fire=return_fire)
    play.stand_still().end().end([1]).stand_still()
    assert [play.moment[1:], play.end().moment[1:]] == [(side, "shoot") for side in order]


def test_a32_no_die_is_rolled_once_the_game_is_over():
    assert race(target=1, initiative=True).end().view["winner"] == "blue"
    assert race(round_limit=1, initiative=True).end().view["winner"] == "blue"


def test_a31_and_a32_do_nothing_in_capture_the_flag():
    play = Sandbox([counter(2, 2)], **TOURNAMENT).stand_still()
    scenery = play.game.scenery()
    assert (play.moment, scenery["orb_points"], scenery["initiative"]) == ((2, "blue", "move"), None, False)


def test_the_best_shot_is_offered_only_while_shooting_and_spares_its_own_side():
    play = Sandbox([counter(2, 2, "ray-gun")], [counter(6, 2), counter(6, 3, hp=5)])
    assert RULEBOOK.best_shot(play.game, play.state) is None
    assert RULEBOOK.best_shot(play.game, play.stand_still().state).target == "r2"
    play = Sandbox([counter(1, 4, "bazooka"), *[counter(5, 4, hp=4)] * 3], [counter(7, 4)]).stand_still()
    assert play.game.apply(play.state, RULEBOOK.best_shot(play.game, play.state), ScriptedDice([])).state.round == 2
