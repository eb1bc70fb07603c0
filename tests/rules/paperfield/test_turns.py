import pytest

from games.rules.dice import ScriptedDice
from games.rules.errors import GameOver, OutOfTurn
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.state import End
from tests.rules.paperfield.table import ROAD, Table, position, refused

pytestmark = pytest.mark.no_database


@pytest.mark.parametrize(
    ("faces", "first"),
    [((5, 3), "blue"), ((3, 5), "red"), (("gear", 2), "red"), ((4, 4, "gear", "gear", 3, 2), "blue")],
)
def test_f1_the_higher_damage_roll_starts(faces, first):
    table = Table({}, *faces)
    assert table.view["turn"] == first
    assert [roll.side for roll in table.step.events[0]["rolls"]] == ["blue", "red"]


def test_f2_units_begin_nearest_the_town_with_the_strongest_first():
    kinds = ["rocket-truck", "tank", "artillery", "assault-gun"]
    force = {side: [{"id": f"{side}-{kind}", "kind": kind} for kind in kinds] for side in ("blue", "red")}
    table = Table({"field": ROAD, "first": "blue", **force})
    assert (table.at("blue-tank"), table.at("red-tank")) == ((2, 20), (2, 4))
    assert (table.at("blue-rocket-truck"), table.at("red-rocket-truck")) == ((2, 21), (2, 3))


def test_f2_the_first_player_deploys_and_then_opens_the_game():
    table = Table({"first": "red"}).place("r1", (5, 0))
    assert (table.at("r1"), table.step.undoable) == ((5, 0), True)
    assert (table.end().view["turn"], table.view["phase"]) == ("blue", "deploy")
    assert (table.end().view["turn"], table.view["phase"], table.view["round"]) == ("red", "start", 1)
    with refused("Deployment is over"):
        table.place("r1", (6, 0))


@pytest.mark.parametrize(
    ("box", "why"),
    [((7, 19), "own base lands"), ((7, 0), "own base lands"), ((7, 22), "Blue's base"), ((6, 20), "Tank 2 is there")],
)
def test_f2_units_are_placed_on_empty_boxes_of_their_base_lands(box, why):
    with refused(why):
        Table({"first": "blue"}).place("b1", box)


def test_f2_either_base_land_will_do():
    table = Table({"first": "blue", "field": RULEBOOK.boards[2].layout["lands"]})
    table.place("b1", (0, 24)).place("b2", (24, 24))
    assert (table.at("b1"), table.at("b2")) == ((0, 24), (24, 24))


def test_f2_nothing_is_rolled_during_deployment():
    with refused("has not begun"):
        Table({"first": "blue"}).steps(3)


def test_f3_each_die_is_rolled_once():
    table = position(red=[(0, 19)])
    for die, faces in (("construction", ["blank"] * 3), ("movement", [2]), ("firing", [0])):
        table.roll(die, *faces)
        with refused("already rolled"):
            table.roll(die, *faces)
    assert table.view["turn"] == "blue"


def test_f3_rolling_a_die_gives_up_those_before_it():
    with refused("gave up construction"):
        position().steps(2).may_build()
    table = position(red=[(0, 19)]).shots(0)
    with refused("gave up movement"):
        table.steps(2)
    assert table.view["wheel"] == {"construction": "skipped", "movement": "skipped", "firing": "rolled"}


def test_f3_the_damage_die_is_not_rolled_by_itself():
    with refused("with each shot"):
        position().roll("damage", 6)


def test_f3_a_round_is_a_turn_each_counted_from_whoever_started():
    table = position(first="red")
    assert [(table.end().view["turn"], table.view["round"]) for _ in range(3)] == [("blue", 1), ("red", 2), ("blue", 2)]


def test_only_the_side_to_act_may_act_and_only_with_its_own_units():
    table = position().steps(3)
    with pytest.raises(OutOfTurn):
        table.game.apply(table.state, End("red"), ScriptedDice([]))
    with refused("Red's, not yours"):
        table.move("r1", (4, 1))
    with refused("no such unit"):
        table.move("b7", (4, 1))


@pytest.mark.parametrize(("size", "needed"), [(1, 1), (2, 2), (5, 3), (6, 4), (7, 4)])
def test_f17_more_than_half_of_the_whole_force_conquers(size, needed):
    table = position(blue=[(x, 15) for x in range(needed)] + [None] * (size - needed)).steps(6)
    for x in range(needed):
        assert table.view["winner"] is None
        table.move(f"b{x + 1}", (x, 14))
    assert (table.view["winner"], table.view["turn"], table.state.outcome.by_objective) == ("blue", None, True)
    assert sum(piece.captures for piece in table.game.tally(table.state).pieces) == needed
    assert not table.step.undoable
    with pytest.raises(GameOver):
        table.end()


def test_f17_driving_through_the_town_conquers_nothing():
    assert position(blue=[(0, 15)]).steps(6).move("b1", (0, 9)).view["winner"] is None


def test_f17_destroying_the_last_unit_on_the_field_wins_whatever_is_in_the_deposit():
    table = position(red=[(0, 19), (1, 19), None, None]).shots(2).shoot("b1", (0, 19), 6)
    assert table.view["winner"] is None
    table.shoot("b1", (1, 19), 5)
    assert (table.state.outcome.winner, table.state.outcome.reason) == ("blue", "elimination")
    assert table.state.outcome.by_objective
    assert table.game.tally(table.state).kills == {"blue": 2, "red": 0}


def test_f17_a_side_too_small_to_conquer_plays_on():
    table = position(blue=[(0, 15), None]).steps(2).move("b1", (0, 14)).end().end()
    assert (table.view["turn"], table.view["town"]["blue"]) == ("blue", {"held": 1, "needed": 2})


@pytest.mark.parametrize(
    ("blue", "red", "winner"),
    [
        ([(0, 14), None, None], [(0, 0), (1, 0), (2, 0)], "blue"),
        ([(0, 14), None, None], [(0, 10), (1, 0), None], "red"),
        ([(0, 24), None], [(0, 0)], "draw"),
    ],
)
def test_f18_the_town_decides_at_the_round_limit_and_then_the_field(blue, red, winner):
    table = position(blue, red, round_limit=2).end().end().end()
    assert table.view["winner"] is None
    assert (table.end().view["winner"], table.view["round"], table.state.outcome.by_objective) == (winner, 2, False)


def test_f18_a_wreck_in_the_town_does_not_count():
    table = position([(0, 14), (0, 24)], [(0, 8), (4, 0)], round_limit=1).end().shots(1).shoot("r1", (0, 14), 6).end()
    assert table.view["winner"] == "red"


@pytest.mark.parametrize(("options", "winner"), [({}, "draw"), (RULEBOOK.presets["as_printed"], None)])
def test_f18_the_limit_is_fifty_rounds_unless_switched_off(options, winner):
    table = position(**options)
    for _ in range(100):
        table.end()
    assert table.view["winner"] == winner
