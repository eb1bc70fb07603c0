import pytest

from games.rules.dice import ScriptedDice
from games.rules.errors import GameOver, OutOfTurn
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.state import End
from tests.rules.paperfield.sandbox import ROAD, Sandbox, position, refused


@pytest.mark.parametrize(
    ("faces", "first"),
    [((5, 3), "blue"), ((3, 5), "red"), (("gear", 2), "red"), ((4, 4, "gear", "gear", 3, 2), "blue")],
)
def test_f1_the_higher_damage_roll_starts(faces, first):
    play = Sandbox({}, *faces)
    assert play.view["turn"] == first
    assert [roll.side for roll in play.step.events[0]["rolls"]] == ["blue", "red"]


def test_f2_units_begin_nearest_the_town_with_the_strongest_first():
    kinds = ["rocket-truck", "tank", "artillery", "assault-gun"]
    force = {side: [{"id": f"{side}-{kind}", "kind": kind} for kind in kinds] for side in ("blue", "red")}
    play = Sandbox({"field": ROAD, "first": "blue", **force})
    assert (play.at("blue-tank"), play.at("red-tank")) == ((2, 20), (2, 4))
    assert (play.at("blue-rocket-truck"), play.at("red-rocket-truck")) == ((2, 21), (2, 3))


def test_f2_the_first_player_deploys_and_then_opens_the_game():
    play = Sandbox({"first": "red"}).place("r1", (5, 0))
    assert (play.at("r1"), play.step.undoable) == ((5, 0), True)
    assert (play.end().view["turn"], play.view["phase"]) == ("blue", "deploy")
    assert (play.end().view["turn"], play.view["phase"], play.view["round"]) == ("red", "start", 1)
    with refused("Deployment is over"):
        play.place("r1", (6, 0))


@pytest.mark.parametrize(
    ("box", "why"),
    [((7, 19), "own base lands"), ((7, 0), "own base lands"), ((7, 22), "Blue's base"), ((6, 20), "Tank 2 is there")],
)
def test_f2_units_are_placed_on_empty_boxes_of_their_base_lands(box, why):
    with refused(why):
        Sandbox({"first": "blue"}).place("b1", box)


def test_f2_either_base_land_will_do():
    play = Sandbox({"first": "blue", "field": RULEBOOK.boards[2].layout["lands"]})
    play.place("b1", (0, 24)).place("b2", (24, 24))
    assert (play.at("b1"), play.at("b2")) == ((0, 24), (24, 24))


def test_f2_nothing_is_rolled_during_deployment():
    with refused("has not begun"):
        Sandbox({"first": "blue"}).steps(3)


def test_f3_each_die_is_rolled_once():
    play = position(red=[(0, 19)])
    for die, faces in (("construction", ["blank"] * 3), ("movement", [2]), ("firing", [0])):
        play.roll(die, *faces)
        with refused("already rolled"):
            play.roll(die, *faces)
    assert play.view["turn"] == "blue"


def test_f3_rolling_a_die_gives_up_those_before_it():
    with refused("gave up construction"):
        position().steps(2).may_build()
    play = position(red=[(0, 19)]).shots(0)
    with refused("gave up movement"):
        play.steps(2)
    assert play.view["wheel"] == {"construction": "skipped", "movement": "skipped", "firing": "rolled"}


def test_f3_the_damage_die_is_not_rolled_by_itself():
    with refused("with each shot"):
        position().roll("damage", 6)


def test_f3_a_round_is_a_turn_each_counted_from_whoever_started():
    play = position(first="red")
    assert [(play.end().view["turn"], play.view["round"]) for _ in range(3)] == [("blue", 1), ("red", 2), ("blue", 2)]


def test_only_the_side_to_act_may_act_and_only_with_its_own_units():
    play = position().steps(3)
    with pytest.raises(OutOfTurn):
        play.game.apply(play.state, End("red"), ScriptedDice([]))
    with refused("Red's, not yours"):
        play.move("r1", (4, 1))
    with refused("no such unit"):
        play.move("b7", (4, 1))


@pytest.mark.parametrize(("size", "needed"), [(1, 1), (2, 2), (5, 3), (6, 4), (7, 4)])
def test_f17_more_than_half_of_the_whole_force_conquers(size, needed):
    play = position(blue=[(x, 15) for x in range(needed)] + [None] * (size - needed)).steps(6)
    for x in range(needed):
        assert play.view["winner"] is None
        play.move(f"b{x + 1}", (x, 14))
    assert (play.view["winner"], play.view["turn"], play.state.outcome.by_objective) == ("blue", None, True)
    assert sum(piece.captures for piece in play.game.tally(play.state).pieces) == needed
    assert not play.step.undoable
    with pytest.raises(GameOver):
        play.end()


def test_f17_driving_through_the_town_conquers_nothing():
    assert position(blue=[(0, 15)]).steps(6).move("b1", (0, 9)).view["winner"] is None


def test_f17_destroying_the_last_unit_on_the_field_wins_whatever_is_in_the_deposit():
    play = position(red=[(0, 19), (1, 19), None, None]).shots(2).shoot("b1", (0, 19), 6)
    assert play.view["winner"] is None
    play.shoot("b1", (1, 19), 5)
    assert (play.state.outcome.winner, play.state.outcome.reason) == ("blue", "elimination")
    assert play.state.outcome.by_objective
    assert play.game.tally(play.state).kills == {"blue": 2, "red": 0}


def test_f17_a_side_too_small_to_conquer_plays_on():
    play = position(blue=[(0, 15), None]).steps(2).move("b1", (0, 14)).end().end()
    assert (play.view["turn"], play.view["town"]["blue"]) == ("blue", {"held": 1, "needed": 2})


@pytest.mark.parametrize(
    ("blue", "red", "winner"),
    [
        ([(0, 14), None, None], [(0, 0), (1, 0), (2, 0)], "blue"),
        ([(0, 14), None, None], [(0, 10), (1, 0), None], "red"),
        ([(0, 24), None], [(0, 0)], "draw"),
    ],
)
def test_f18_the_town_decides_at_the_round_limit_and_then_the_field(blue, red, winner):
    play = position(blue, red, round_limit=2).end().end().end()
    assert play.view["winner"] is None
    assert (play.end().view["winner"], play.view["round"], play.state.outcome.by_objective) == (winner, 2, False)


def test_f18_a_wreck_in_the_town_does_not_count():
    play = position([(0, 14), (0, 24)], [(0, 8), (4, 0)], round_limit=1).end().shots(1).shoot("r1", (0, 14), 6).end()
    assert play.view["winner"] == "red"


@pytest.mark.parametrize(("options", "winner"), [({}, "draw"), (RULEBOOK.presets["as_printed"], None)])
def test_f18_the_limit_is_fifty_rounds_unless_switched_off(options, winner):
    play = position(**options)
    for _ in range(100):
        play.end()
    assert play.view["winner"] == winner
