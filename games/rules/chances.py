"""Each side's chance of winning from a position. A game says what counts, and `fit_chances` finds how much."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import cached_property
from math import tanh
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from games.rules.basics import Square, Winner
from games.rules.protocol import Event

BLUES_SHARE: dict[Winner, float] = {"blue": 1, "draw": 0.5, "red": 0}
# The one sign whose weight may be below zero. It stands for what a colour or the move is worth in itself.
HEAD_START = "head_start"
# While a game goes on, neither side is ever given a smaller chance than this.
SLIMMEST = 0.005

Weights = dict[str, dict[str, float]]


class Evidence(NamedTuple):
    # Which set of weights suits this position.
    kind: str
    # The more of any sign, the better for Blue.
    signs: dict[str, float]
    # The chances, known from the odds of the dice, that each side is about to win.
    blue_now: float = 0
    red_now: float = 0

    @property
    def undecided(self) -> float:
        return 1 - self.blue_now - self.red_now

    def blues_chance(self, weights: dict[str, float]) -> float:
        lead = sum([weights.get(name, 0) * sign for name, sign in self.signs.items()])
        return min(max(self.blue_now + self.undecided * logistic(lead), SLIMMEST), 1 - SLIMMEST)


class Attempt(NamedTuple):
    """An action in words, with nothing said of its dice."""

    text: str
    # From where and at where, if it is aimed.
    squares: tuple[Square, ...] = ()


def logistic(log_odds: float) -> float:
    """In a form that cannot overflow."""
    return (1 + tanh(log_odds / 2)) / 2


class Forecaster(ABC):
    """A draw counts as half a win. It looks at the position alone, and knows nothing of who is playing."""

    weights_file: Path

    @cached_property
    def weights(self) -> Weights:
        return msgspec.json.decode(self.weights_file.read_bytes(), type=Weights)

    @abstractmethod
    def evidence(self, game: Any, state: Any) -> Evidence:
        """For any position of a game that is not over. The same position always gives the same evidence."""

    def blues_chance(self, game: Any, state: Any) -> float:
        if state.outcome:
            return BLUES_SHARE[state.outcome.winner]
        evidence = self.evidence(game, state)
        return evidence.blues_chance(self.weights[evidence.kind])

    @abstractmethod
    def read_roll(self, event: Event) -> tuple[Hashable, Hashable]:
        """What the dice of an event were rolled for, and what came of them.

        Within one action, rolls for the same thing must have the same odds. Faces with the same result are tried once.
        """

    @abstractmethod
    def attempt(self, game: Any, state: Any, action: Any) -> Attempt:
        """For a legal action that rolls dice, or ends a phase or turn."""
