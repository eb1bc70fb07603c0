"""Fits a forecaster's weights to who went on to win, and measures how well its chances come true."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from operator import mul
from typing import NamedTuple

from games.rules.chances import BLUES_SHARE, HEAD_START, SLIMMEST, Evidence, Forecaster, Weights, logistic
from games.rules.rulebook import Rulebook
from reviews.maths.trials import Trial

# The pull of every weight towards zero. It is firm, because positions of one game are much alike.
CAUTION = 1.5
NEWTON_STEPS, SWEEPS = 8, 300
# The favourite's chances are counted in bands around these.
BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


class Sample(NamedTuple):
    game: int
    evidence: Evidence
    blues_share: float


class Band(NamedTuple):
    middle: float
    positions: int
    given: float
    won: float
    # Half the width of the 95% interval of `won - given`, allowing for positions that share a game.
    margin: float


def samples_of(book: Rulebook, forecaster: Forecaster, trials: Iterable[Trial]) -> list[Sample]:
    samples = []
    for number, trial in enumerate(trials):
        game, share = book.open(trial.setup), BLUES_SHARE[trial.winner]
        samples += [Sample(number, forecaster.evidence(game, game.load(saved)), share) for saved in trial.positions]
    return samples


def by_kind(samples: Iterable[Sample]) -> dict[str, list[Sample]]:
    kinds = defaultdict(list)
    for sample in samples:
        kinds[sample.evidence.kind].append(sample)
    return dict(sorted(kinds.items()))


def fit(samples: Iterable[Sample]) -> Weights:
    return {kind: _fit_kind(its) for kind, its in by_kind(samples).items()}


def _fit_kind(samples: Sequence[Sample]) -> dict[str, float]:
    """Logistic regression by Fisher scoring. No weight may fall below zero, so a good deed never lowers a chance."""
    names = sorted({name for sample in samples for name in sample.evidence.signs})
    rows = [[float(sample.evidence.signs.get(name, 0)) for name in names] for sample in samples]
    columns, weights = list(zip(*rows, strict=True)), [0.0] * len(names)
    for _ in range(NEWTON_STEPS):
        pulls, firmness = zip(*map(_pull, samples, (sum(map(mul, weights, row)) for row in rows)), strict=True)
        slopes = [sum(map(mul, pulls, column)) - CAUTION * w for column, w in zip(columns, weights, strict=True)]
        curves = []
        for place, column in enumerate(columns):
            weighted = list(map(mul, firmness, column))
            curves.append([sum(map(mul, weighted, beside)) for beside in columns])
            curves[place][place] += CAUTION
        steps = [0.0] * len(names)
        for _ in range(SWEEPS):
            for place, curve in enumerate(curves):
                step = steps[place] + (slopes[place] - sum(map(mul, curve, steps))) / curve[place]
                steps[place] = step if names[place] == HEAD_START else max(step, -weights[place])
        weights = [weight + step for weight, step in zip(weights, steps, strict=True)]
    return {name: round(weight, 3) for name, weight in zip(names, weights, strict=True)}


def _pull(sample: Sample, lead: float) -> tuple[float, float]:
    """The slope of one position's log-likelihood at this lead, and its expected curvature."""
    evidence, later = sample.evidence, logistic(lead)
    chance = min(max(evidence.blue_now + evidence.undecided * later, SLIMMEST), 1 - SLIMMEST)
    rise, spread = evidence.undecided * later * (1 - later), chance * (1 - chance)
    return (sample.blues_share - chance) * rise / spread, rise * rise / spread


def calibration(samples: Iterable[Sample], weights: Weights) -> list[Band]:
    """Each position counts once, for the side that was given the better chance."""
    bands: dict[float, list[tuple[int, float, float]]] = defaultdict(list)
    for game, evidence, share in samples:
        chance = evidence.blues_chance(weights[evidence.kind])
        given, won = (chance, share) if chance >= 0.5 else (1 - chance, 1 - share)
        bands[min(BANDS, key=lambda middle: abs(middle - given))].append((game, given, won))
    return [_band(middle, bands[middle]) for middle in BANDS if bands[middle]]


def _band(middle: float, seen: list[tuple[int, float, float]]) -> Band:
    given, won = (sum(one[place] for one in seen) / len(seen) for place in (1, 2))
    misses: dict[int, float] = defaultdict(float)
    for game, chance, share in seen:
        misses[game] += share - chance - (won - given)
    return Band(middle, len(seen), given, won, 1.96 * sqrt(sum(miss**2 for miss in misses.values())) / len(seen))


def brier_score(samples: Sequence[Sample], weights: Weights) -> float:
    """The mean squared miss. Always saying 50% scores about 0.25, and less is better."""
    misses = [evidence.blues_chance(weights[evidence.kind]) - share for _, evidence, share in samples]
    return sum(miss**2 for miss in misses) / len(misses)
