"""Running totals of games, and how far they can be trusted."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high


def deviations(comparisons: int) -> float:
    """Wide enough that this many intervals all hold together at the stated confidence (Bonferroni)."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / max(comparisons, 1))


def share_of(points: float, games: int, comparisons: int = 1) -> Estimate:
    """Wilson's interval. A draw is half a point, which only makes it more cautious."""
    z, share = deviations(comparisons), points / games
    centre = (share + z * z / (2 * games)) / (1 + z * z / games)
    reach = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return Estimate(share, max(centre - reach, 0), min(centre + reach, 1))


class Score(Struct):
    """One side's games, added up."""

    games: int = 0
    points: float = 0
    rounds: int = 0
    by_objective: int = 0

    @classmethod
    def of(cls, winner: str, side: str, rounds: int = 0, by_objective: bool = False) -> "Score":
        """One game, from the point of view of `side`."""
        return cls(1, {side: 1, "draw": 0.5}.get(winner, 0), rounds, int(by_objective))

    def add(self, more: "Score") -> None:
        self.games += more.games
        self.points += more.points
        self.rounds += more.rounds
        self.by_objective += more.by_objective

    def share(self, comparisons: int = 1) -> Estimate:
        return share_of(self.points, self.games, comparisons)


class Shift(Struct):
    """New less old, over pairs of games that shared a seed."""

    pairs: int = 0
    total: float = 0
    squares: float = 0

    def add(self, difference: float) -> None:
        self.pairs += 1
        self.total += difference
        self.squares += difference * difference

    def estimate(self, comparisons: int = 1) -> Estimate:
        # Agresti and Min's two imaginary pairs keep the interval honest when few real ones differ.
        pairs = self.pairs + 2
        centre = self.total / pairs
        reach = deviations(comparisons) * sqrt(self.squares + 1 - self.total * centre) / pairs
        return Estimate(self.total / self.pairs, centre - reach, centre + reach)
