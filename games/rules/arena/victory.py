"""What the end of a round decides: a held flag (A29), orb points (A31) and the round limit (A22)."""

from games.rules.arena.objectives import run_errand
from games.rules.arena.play import Play
from games.rules.arena.setup import Setup
from games.rules.arena.state import Score
from games.rules.basics import SIDES, Side, other
from games.rules.protocol import Outcome

# Each is a field of `Score`, and how a side wins on it.
TieBreaks = tuple[tuple[str, str], ...]


def tie_breaks(setup: Setup) -> TieBreaks:
    if setup.mode == "flag":
        return ("took_flag", "as the only side to have taken the flag"), ("ground", "on ground"), ("kills", "on kills")
    return ("points", "on points") if setup.orb_points else ("banked", "on orbs banked"), ("kills", "on kills")


def judge_round(play: Play) -> None:
    """Finish the game if the round that has just ended won it, or was the last."""
    setup = play.setup
    if setup.orb_points:
        _judge_points(play, setup.orb_points)
    elif setup.flag_must_be_held:
        _judge_flags(play)
    elif setup.hold_it:
        for side in SIDES:
            play.win_if_all_banked(side)
    if not play.outcome and play.round == setup.round_limit:
        play.finish(outcome_at_limit(setup, play.scores))


def _judge_flags(play: Play) -> None:
    bases = play.setup.terrain.base
    holders = [
        fighter
        for fighter, piece in zip(play.setup.fighters, play.pieces, strict=True)
        if piece.carrying == "flag" and piece.at == bases[fighter.side]
    ]
    if len(holders) == 1:
        run_errand(play, holders[0], "capture")
    elif holders:
        play.tell("standoff", "Both sides hold a flag at home, so neither wins this round.")


def _judge_points(play: Play, target: int) -> None:
    leader = max(SIDES, key=lambda side: play.scores[side].points)
    most, fewest = play.scores[leader].points, play.scores[other(leader)].points
    if fewest == most >= target:
        play.tell("standoff", f"The sides are level on points, {most} each, so neither wins this round.")
    elif most >= target:
        text = f"{leader.title()} wins on orb points, {most} to {fewest}."
        play.finish(Outcome(leader, "orbs", text, by_objective=True))


def outcome_at_limit(setup: Setup, scores: dict[Side, Score]) -> Outcome:
    for field, how in tie_breaks(setup):
        blue, red = getattr(scores["blue"], field), getattr(scores["red"], field)
        if blue != red:
            winner: Side = "blue" if blue > red else "red"
            margin = "" if field == "took_flag" else f", {max(blue, red)} to {min(blue, red)}"
            return Outcome(winner, "round_limit", f"The last round is over. {winner.title()} wins {how}{margin}.")
    return Outcome("draw", "round_limit", "The last round is over with the scores level. It is a draw.")
