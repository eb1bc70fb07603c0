"""Effects on a status sheet, which cannot see the board."""

import pytest

from games.rules.arena import RULEBOOK
from games.rules.errors import Illegal
from tests.rules.arena.designs import design, with_printed
from tests.tabletop.pad import Pad


@pytest.fixture
def pad(monkeypatch):
    weapons = with_printed(
        design("torch", "gun", "extra_shots 1, burn 2 1, knock_back 2"),
        design("flail", "hand", "splash 1 4 0"),
        design("vest", "gear", "armour 1, heal 1"),
    )
    tables = RULEBOOK.printed_tables() | {"weapons": weapons}
    monkeypatch.setattr(RULEBOOK, "printed_tables", lambda: tables)
    return Pad("arena", blue=[["torch", "flail"]], red=[["vest"]])


def test_the_sheet_keeps_the_fire_and_leaves_the_knock_back_to_the_players(pad):
    told = pad.mark("shoot", 6, 1, 1, 6, piece="b1", target="r1", gun="torch")
    assert told[-1] == (
        "John Zombie is knocked back: slide it 2 squares straight away from Little Joe, "
        "stopping short of a wall, an enemy or a flag square."
    )
    assert (pad.piece("r1")["hp"], pad.piece("r1")["conditions"][0]["effect"]) == (23, "burn")
    assert pad.mark("end")[:2] == ["John Zombie burns: 2 damage.", "John Zombie is patched up: 1 HP back."]
    assert pad.piece("r1")["hp"] == 22


def test_a_hit_with_real_dice_has_the_same_effects(pad):
    with pytest.raises(Illegal, match="cannot hit 3 times"):
        pad.mark("hit", piece="b1", target="r1", weapon="torch", hits=3)
    with pytest.raises(Illegal, match="does not carry"):
        pad.mark("hit", piece="b1", target="r1", weapon="rifle")
    pad.mark("hit", piece="b1", target="r1", weapon="torch", hits=2)
    assert (pad.piece("r1")["hp"], pad.piece("r1")["conditions"][0]["effect"]) == (21, "burn")


def test_a_hand_weapons_splash_asks_who_stood_near(pad):
    pad.mark("fight", 6, 1, 6, 1, piece="b1", target="r2")
    with pytest.raises(Illegal, match="its own holder"):
        pad.mark("splash", pieces=["b1"])
    pad.mark("splash", 4, pieces=["r1"])
    assert pad.piece("r1")["hp"] == 23
