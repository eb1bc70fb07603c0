"""A game laid out for a test. On the default field Red's base land is rows 0-4, the town 10-14 and Blue's 20-24."""

import pytest

from games.rules.dice import ScriptedDice
from games.rules.errors import Illegal
from games.rules.paperfield import RULEBOOK


def column(*lands):
    return [[land] for land in lands]


ROAD = column("red-base", "plain", "town", "plain", "blue-base")
# Rivers run along rows 7 and 17, each with a bridge in column 2.
RIVERS = column("red-base", "bridge", "town", "bridge", "blue-base")
BUILD = ("build", "build", "build")


def pieces(letter, given):
    """Each is a box for a tank, None for a tank in the deposit, or (kind, box)."""
    pairs = [entry if entry and isinstance(entry[0], str) else ("tank", entry) for entry in given]
    return [{"id": f"{letter}{n}", "kind": kind, "at": at} for n, (kind, at) in enumerate(pairs, start=1)]


def position(blue=((0, 24),), red=((4, 0),), field=ROAD, **more):
    return Sandbox({"field": field, "first": "blue", "blue": pieces("b", blue), "red": pieces("r", red), **more})


class Sandbox:
    def __init__(self, setup, *faces):
        self.game = RULEBOOK.open(setup)
        dice = ScriptedDice(faces)
        self.step = self.game.start(dice)
        assert not dice.unused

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
    def said(self):
        return " ".join(event["text"] for event in self.step.events)

    def at(self, piece):
        return self.view["pieces"][piece]["at"]

    def act(self, faces=(), **fields):
        """Play for the side to act, checking that the list of legal actions agrees with what happens."""
        action = self.game.read_action({"side": self.state.turn, **fields})
        listed = action in self.game.legal_actions(self.state)
        dice = ScriptedDice(faces)
        try:
            self.step = self.game.apply(self.state, action, dice)
        except Illegal:
            assert not listed
            raise
        assert listed
        assert not dice.unused
        return self

    def roll(self, die, *faces):
        return self.act(faces, type="roll", die=die)

    def may_build(self):
        return self.roll("construction", *BUILD)

    def steps(self, face):
        return self.roll("movement", face)

    def shots(self, face):
        return self.roll("firing", face)

    def place(self, piece, to):
        return self.act(type="place", piece=piece, to=to)

    def build(self, what, to, piece=None):
        return self.act(type="build", what=what, to=to, piece=piece)

    def move(self, piece, to):
        return self.act(type="move", piece=piece, to=to)

    def shoot(self, piece, to, *face):
        return self.act(face, type="shoot", piece=piece, to=to)

    def end(self):
        return self.act(type="end")


def refused(words):
    return pytest.raises(Illegal, match=words)
