"""Shots that the server picks for a player, who pressed "Fire all" or left a standing order.

They are saved with the command that led to them, so no restart or second press can come between two of them.
"""

from matches.play.commands import Command, FireAll
from matches.play.judge import Verdict


def shots_after(verdict: Verdict, command: Command, now: int) -> list[Verdict]:
    """Each is an ordinary step of the log, and is chosen before its dice are rolled."""
    shots: list[Verdict] = []
    pressed = isinstance(command, FireAll)
    while verdict.progress.live:
        side = verdict.progress.turn
        pressed = pressed and not verdict.ended_the_turn
        if not pressed and side not in verdict.progress.standing_orders:
            break
        action = verdict.setup.book.best_shot(verdict.setup.game, verdict.state)
        if action is None:
            break
        verdict = Verdict(verdict.progress, [side], now)
        verdict.play(action)
        verdict.progress.revision += 1
        shots.append(verdict)
    return shots
