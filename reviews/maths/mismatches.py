"""Checks the split into dice and decisions on games between a stronger and a weaker computer player."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.rules.basics import SIDES, Level, Side, other
from games.rules.dice import RandomDice
from games.rules.outcomes import Outcomes
from games.rules.rulebook import Rulebook
from games.rules.simulation import computer_play, computer_setup
from reviews.maths.analysis import gain_for

STRONGER: Level = "hard"
WEAKER: Level = "easy"


class Split(NamedTuple):
    """What the stronger player gained from each in one game."""

    dice: float
    decisions: float


def mismatches(book: Rulebook, count: int) -> Iterator[Split]:
    """They change colours after each game, and both shop as the stronger does."""
    setup = computer_setup(book, dict.fromkeys(SIDES, STRONGER), book.rule_sets[0].options)
    game, forecaster = book.open(setup), book.forecaster
    assert forecaster
    for number in range(count):
        side: Side = SIDES[number % 2]
        dice, luck = RandomDice(Random(f"mismatch {number}")), 0.0
        state = game.start(dice).state
        start = forecaster.blues_chance(game, state)
        for action, step in computer_play(book, game, state, {side: STRONGER, other(side): WEAKER}, dice, number):
            if any("rolls" in event for event in step.events):
                expected = Outcomes(game, forecaster, state, action).blues_chance()
                luck += forecaster.blues_chance(game, step.state) - expected
            state = step.state
        yield Split(gain_for(side, luck), gain_for(side, forecaster.blues_chance(game, state) - start - luck))
