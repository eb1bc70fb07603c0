"""How likely each side is to win, once both have moved."""

from math import tanh

from games.rules.arena.computer.signs import Reading
from games.rules.arena.computer.weights import WEIGHTS
from games.rules.arena.setup import Setup
from games.rules.arena.state import ArenaState
from games.rules.arena.victory import outcome_at_limit
from games.rules.basics import SIDES, Winner

BLUES_SHARE: dict[Winner, float] = {"blue": 1, "draw": 0.5, "red": 0}


def kind_of_game(setup: Setup) -> str:
    """Which of the `WEIGHTS` suit these rules."""
    if setup.mode == "flag":
        return "held_flag" if setup.hold_it else "flag"
    return "orb_points" if setup.orb_points else "orbs"


def blues_chance(setup: Setup, state: ArenaState) -> float:
    if state.outcome:
        return BLUES_SHARE[state.outcome.winner]
    reading, weights = Reading(setup, state), WEIGHTS[kind_of_game(setup)]
    blue, red = (sum([weights[name] * sign for name, sign in reading.signs(side).items()]) for side in SIDES)
    # The logistic curve, in a form that cannot overflow.
    later = (1 + tanh((blue - red) / 2)) / 2
    if state.round == setup.round_limit:
        # The signs still count for a little, since this round's ground and kills are yet to come.
        later = 0.9 * BLUES_SHARE[outcome_at_limit(setup, state.scores).winner] + 0.1 * later
    return reading.decided["blue"] + (1 - sum(reading.decided.values())) * later
