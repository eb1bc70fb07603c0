from copy import copy
from fractions import Fraction

import msgspec
import pytest

from games.rules.paperfield.state import Move, Shoot
from tests.rules.paperfield.sandbox import RIVERS, Sandbox, position, refused

FAR = (4, 0)
LOADED = {"damage": ["gear", "gear", 3, 6, 6, 8], "firing": [0, 0, 1, 3, 3, 2]}


def faces(play, die):
    return play.game.scenery()["dice"][die]


def is_destroyed(play):
    return play.step.events[0].get("result") == "destroyed"


def chance_by_play(play, box):
    """Play every face of every die, with each shot spent on one target."""
    if is_destroyed(play):
        return Fraction(1)
    if play.view["wheel"]["firing"] == "ready":
        return sum(chance_by_play(copy(play).shots(face), box) for face in faces(play, "firing")) / 6
    shots = [shot for shot in play.game.legal_actions(play.state) if isinstance(shot, Shoot) and shot.to == box]
    if not shots:
        return Fraction(0)
    return sum(chance_by_play(copy(play).shoot(shots[0].piece, box, face), box) for face in faces(play, "damage")) / 6


@pytest.mark.parametrize("dice", [{}, LOADED], ids=["shipped dice", "edited dice"])
def test_the_odds_equal_every_outcome_of_the_dice(dice):
    blue = [("rocket-truck", (0, 10)), (4, 10), None, None]
    red = [(0, 14), ("artillery", (4, 14)), ("rocket-truck", (0, 18))]
    before = position(blue, red, RIVERS, tents={"red": [(0, 5)]}, dice=dice)
    rolled = copy(before).shots(2)
    for play in (before, rolled):
        lines = [(piece, target) for piece, targets in play.advice["targets"].items() for target in targets]
        assert {target["what"] for _, target in lines} == {"unit", "tent", "bridge"}
        for piece, target in lines:
            hits = sum(is_destroyed(copy(rolled).shoot(piece, target["to"], face)) for face in faces(play, "damage"))
            assert (target["chance"], target["odds"]) == (hits / 6, f"{hits} in 6")
            assert target["turn_chance"] == float(chance_by_play(play, target["to"]))


def test_each_move_is_described_as_it_turns_out():
    play = position([(2, 16), (0, 14), (1, 19)], [(0, 10), (4, 9)], RIVERS).steps(4)
    moves = [action for action in play.game.legal_actions(play.state) if isinstance(action, Move)]
    advice = play.advice["moves"]
    assert sum(map(len, advice.values())) == len(moves)
    for move in moves:
        told, after = advice[move.piece]["{},{}".format(*move.to)], copy(play).move(move.piece, move.to)
        assert (told["cost"], told["path"]) == (4 - after.view["steps"], after.step.events[0]["path"])
        assert (told["wins"], told["cover"]) == (after.view["winner"] == "blue", move.piece in after.view["cover"])
        if not told["wins"]:
            targets = after.advice["targets"].get(move.piece, [])
            assert told["aims"] == [target["target"] for target in targets if target["target"]]


def test_the_threatened_boxes_are_those_where_a_unit_could_be_shot():
    red = [(2, 11), None]
    threatened = position(red=red).advice["threatened"]
    for box in [(x, y) for x in range(5) for y in range(3, 20)]:
        if position().game.scenery()["rows"][box[1]][box[0]] == "." and box != red[0]:
            shootable = position([box, None], red, first="red").view["wheel"]["firing"] == "ready"
            assert (box in threatened) == shootable


def test_advice_says_why_each_thing_cannot_be_built():
    assert position().may_build().advice["build"] == {
        "unit": "A unit can be rebuilt once 2 are in your deposit. It holds no units.",
        "tent": None,
        "base": "A base needs a land with 3 of your tents and an empty centre box.",
        "bridge": "There is no open river on this field.",
    }
    besieged = position([(0, 24), None, None], [(4, 24)]).may_build()
    assert besieged.advice["build"]["unit"] == "Every land where a unit could go holds an enemy unit."


def test_a_refused_site_has_the_sentence_that_building_there_gives():
    play = position([(0, 24), None, None], [(0, 5)], tents={"blue": [(0, 15)]}).may_build()
    for what, reasons in play.advice["no_site"].items():
        for sentence, boxes in reasons.items():
            with refused(sentence):
                play.build(what, boxes[0], "b2" if what == "unit" else None)


def test_a_turn_with_nothing_to_decide_leaves_only_its_end():
    play = position()
    play.act(["build", "blank", "build"], **play.advice["automatic"]).act(["tool"], **play.advice["automatic"])
    assert (play.advice["automatic"], play.view["status"]) == (None, "End of turn")
    assert msgspec.to_builtins(play.game.legal_actions(play.state)) == [{"type": "end", "side": "blue"}]


def test_a_real_choice_is_never_made_for_the_player():
    assert Sandbox({"first": "blue"}).advice["automatic"] is None
    assert position().may_build().advice["automatic"] is None
    assert position(red=[(0, 19), (1, 20)]).shots(1).advice["automatic"] is None
    assert position([(2, 20)], field=RIVERS).shots(1).advice["automatic"] is None


def test_a_forced_shot_at_the_only_target_is_automatic():
    automatic = position(red=[(0, 19), FAR]).shots(2).advice["automatic"]
    assert automatic == {"type": "shoot", "side": "blue", "piece": "b1", "to": (0, 19)}
