"""Paperfield's rules as its status sheet applies them. Each side has two tanks, two assault guns and two others."""

import pytest

from games.rules.errors import Illegal
from tests.tabletop.pad import Pad


@pytest.fixture
def pad():
    pad = Pad("paperfield")
    pad.mark("begin", first="blue")
    return pad


def test_the_damage_die_settles_who_starts_and_nothing_comes_before_it():
    pad = Pad("paperfield")
    with pytest.raises(Illegal, match="who starts"):
        pad.mark("roll", die="movement")
    assert pad.mark("begin", 3, 3, "gear", 2)[1:] == [
        "Blue rolls the gear (0) and Red rolls 2: Red starts.",
        "Round 1: Red's turn.",
    ]
    with pytest.raises(Illegal, match="already begun"):
        pad.mark("begin", first="blue")


def test_the_wheel_turns_one_way(pad):
    assert pad.mark("roll", 4, die="movement") == ["Blue rolls for movement: 4 steps."]
    assert pad.view["ready"] == ["firing"]
    for die, reason in (("construction", "gave up"), ("movement", "already rolled")):
        with pytest.raises(Illegal, match=reason):
            pad.mark("roll", die=die)
    pad.mark("roll", 2, die="firing")
    assert pad.mark("end") == ["Round 1: Red's turn."]
    assert pad.view["ready"] == ["construction", "movement", "firing"]


def test_shots_come_from_the_firing_die_and_the_gear_jams_a_gun(pad):
    with pytest.raises(Illegal, match="no shot left"):
        pad.mark("shoot", piece="b1", target="r1")
    pad.mark("roll", 2, die="firing")
    pad.mark("shoot", "gear", piece="b1", target="r1")
    with pytest.raises(Illegal, match="jammed"):
        pad.mark("shoot", piece="b1", target="r1")
    assert pad.mark("demolish", 4, piece="b2", what="bridge") == [
        "Blue's Tank 2 fires at a bridge. 4 matches strength 4: destroyed."
    ]
    assert (pad.view["shots"], pad.rules.game.tally(pad.state).kills["blue"]) == (0, 0)


def test_the_town_and_a_base_land_give_cover_once(pad):
    pad.mark("town", piece="b1", inside=True)
    pad.mark("end")
    pad.mark("roll", 2, die="firing")
    assert "5 is less than strength 5 + cover 1" in pad.mark("shoot", 5, piece="r1", target="b2", cover=True)[0]
    assert "6 matches strength 5 + cover 1" in pad.mark("shoot", 6, piece="r1", target="b1")[0]
    assert (pad.piece("b1")["place"], pad.view["town"]["blue"]["held"]) == ("wreck", 0)


def test_wrecks_go_to_the_deposit_and_two_there_allow_one_to_be_rebuilt(pad):
    for target in ("r1", "r2", "r3"):
        pad.mark("destroy", piece="b1", target=target)
    with pytest.raises(Illegal, match="on the field"):
        pad.mark("destroy", piece="b1", target="r1")
    pad.mark("end")
    assert pad.piece("r1")["place"] == "deposit"
    pad.mark("roll", "build", "build", "build", die="construction")
    pad.mark("rebuild", piece="r1")
    with pytest.raises(Illegal, match="already built"):
        pad.mark("rebuild", piece="r2")
    pad.mark("end")
    pad.mark("end")
    pad.mark("rebuild", piece="r2")
    with pytest.raises(Illegal, match="It holds 1 unit"):
        pad.mark("rebuild", piece="r3")


def test_most_of_a_force_in_the_town_wins(pad):
    for piece in ("b1", "b2", "b3"):
        pad.mark("town", piece=piece, inside=True)
    pad.mark("town", piece="b3", inside=False)
    pad.mark("town", piece="b4", inside=True)
    assert pad.mark("town", piece="b5", inside=True)[-1] == "Blue conquers the town with 4 of 6 units, and wins."
    assert sum(piece.captures for piece in pad.rules.game.tally(pad.state).pieces) == 4


def test_destroying_the_last_unit_wins(pad):
    for number in range(1, 7):
        assert pad.state.outcome is None
        pad.mark("destroy", piece="b1", target=f"r{number}")
    assert (pad.state.outcome.reason, pad.rules.game.tally(pad.state).kills) == ("elimination", {"blue": 6, "red": 0})


def test_the_round_limit_counts_the_town():
    pad = Pad("paperfield", round_limit=1)
    pad.mark("begin", first="red")
    pad.mark("town", piece="r6", inside=True)
    pad.mark("end")
    assert pad.mark("end") == ["The last round is over. Red wins with more units in the town, 1 to 0."]
