"""Dice are handed to the rules, so that a match, a replay and a simulation differ only in where faces come from."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from games.rules.basics import Side
from games.rules.errors import Malformed

Face = int | str


class Die(Struct, frozen=True):
    name: str
    faces: tuple[Face, ...]


class Roll(Struct, frozen=True):
    side: Side
    die: str
    face: Face


D6 = Die("d6", (1, 2, 3, 4, 5, 6))


class Dice(ABC):
    """A source of faces that remembers what it rolled."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []

    def roll(self, die: Die, side: Side) -> Face:
        face = self._draw(die)
        self.rolls.append(Roll(side, die.name, face))
        return face

    def d6(self, side: Side) -> int:
        return int(self.roll(D6, side))

    @abstractmethod
    def _draw(self, die: Die) -> Face: ...


class RandomDice(Dice):
    def __init__(self, random: Random) -> None:
        super().__init__()
        self._random = random

    def _draw(self, die: Die) -> Face:
        return self._random.choice(die.faces)


class DiceRanOut(Malformed):
    """A scripted game needed one more face than it was given."""


class ScriptedDice(Dice):
    """Shows the given faces in order."""

    def __init__(self, faces: Sequence[Face]) -> None:
        super().__init__()
        self._faces = faces

    @property
    def unused(self) -> int:
        return len(self._faces) - len(self.rolls)

    def _draw(self, die: Die) -> Face:
        if not self.unused:
            raise DiceRanOut(f"The dice ran out after {len(self.rolls)} rolls.")
        face = self._faces[len(self.rolls)]
        if face not in die.faces:
            raise Malformed(f"Die {len(self.rolls) + 1} shows {face!r}, which is not a face of the {die.name} die.")
        return face


class CheckableDice(Dice):
    """Faces fixed by a committed secret and both players' seeds, so nobody can choose one."""

    def __init__(self, secret: bytes, seeds: Sequence[str], rolled: int = 0) -> None:
        super().__init__()
        self._secret = secret
        self._prefix = f"{seeds[0]}:{seeds[1]}:"
        self._rolled = rolled

    def _draw(self, die: Die) -> Face:
        digest = hmac.digest(self._secret, f"{self._prefix}{self._rolled + len(self.rolls)}".encode(), "sha256")
        return die.faces[int.from_bytes(digest, "big") % len(die.faces)]


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()
