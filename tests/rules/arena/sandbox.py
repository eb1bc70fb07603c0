"""Small positions to try one rule on.

The map is 13 by 9 and open. Blue respawns on (1, 1) and has its flag on (0, 4); Red has (11, 7) and (12, 4).
"""

import msgspec
import pytest

from games.rules.arena import RULEBOOK
from games.rules.dice import ScriptedDice
from games.rules.errors import Illegal

BLUE_BASE, RED_BASE = (0, 4), (12, 4)
BLUE_RESPAWN, RED_RESPAWN = (1, 1), (11, 7)
FAR_CORNER = (12, 8)


def counter(x, y, *gear, **statistics):
    return {"hp": 20, "speed": 4, "accuracy": 4, "combat": 3, "gear": list(gear), "at": [x, y]} | statistics


def rows(walls=()):
    marks = {BLUE_BASE: "B", RED_BASE: "R", BLUE_RESPAWN: "b", RED_RESPAWN: "r"} | dict.fromkeys(walls, "#")
    return ["".join(marks.get((x, y), ".") for x in range(13)) for y in range(9)]


def edited_weapons(slug, /, **changes):
    return [weapon | changes if weapon["slug"] == slug else weapon for weapon in RULEBOOK.printed_tables()["weapons"]]


class Sandbox:
    """Every action must roll exactly the `dice` that it is given. It is played for the side whose turn it is."""

    def __init__(self, blue, red=None, walls=(), **setup):
        red = [counter(*FAR_CORNER)] if red is None else red
        mode = "orbs" if "orbs" in setup else "flag"
        self.game = RULEBOOK.open({"mode": mode, "map": rows(walls), "blue": blue, "red": red} | setup)
        self.step = self.game.start(ScriptedDice([]))

    @property
    def state(self):
        return self.step.state

    @property
    def view(self):
        return self.game.view(self.state)

    @property
    def advice(self):
        return self.game.advice(self.state)

    @property
    def moment(self):
        return self.view["round"], self.view["turn"], self.view["phase"]

    @property
    def log(self):
        return " ".join(event["text"] for event in self.step.events)

    @property
    def rollers(self):
        return [roll["side"] for event in self.step.events for roll in event.get("rolls", [])]

    def __getitem__(self, piece):
        return self.view["pieces"][piece]

    def hp(self):
        return [piece["hp"] for piece in self.view["pieces"].values()]

    def legal(self, kind):
        return [action for action in msgspec.to_builtins(self.game.legal_actions(self.state)) if action["type"] == kind]

    def reach(self, piece):
        return {tuple(move["to"]) for move in self.legal("move") if move["piece"] == piece}

    def act(self, kind, dice=(), **fields):
        action, faces = self.game.read_action({"side": self.state.turn, "type": kind, **fields}), ScriptedDice(dice)
        listed = action in self.game.legal_actions(self.state)
        self.step = self.game.apply(self.state, action, faces)
        assert listed
        assert not faces.unused
        return self

    def place(self, piece, to):
        return self.act("place", piece=piece, to=to)

    def move(self, piece, to, dice=()):
        return self.act("move", dice, piece=piece, to=to)

    def give(self, piece, target):
        return self.act("give", piece=piece, target=target)

    def take(self, piece):
        return self.act("take", piece=piece)

    def shoot(self, piece, target, gun, dice=()):
        return self.act("shoot", dice, piece=piece, target=target, gun=gun)

    def end(self, dice=()):
        return self.act("end", dice)

    def stand_still(self, dice=()):
        """Both sides end their movement, so any combats are fought."""
        return self.end().end(dice)


def refused(reason):
    return pytest.raises(Illegal, match=reason)
