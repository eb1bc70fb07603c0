"""A line of play as frames for the board. It is made when it is read, so that it suits today's skins."""

from collections.abc import Sequence
from typing import Any

from games.rules.basics import Json
from games.rules.chances import Forecaster
from games.rules.dice import DiceRanOut, Face, ScriptedDice
from games.rules.protocol import Game


def line_of(
    game: Game[Any], forecaster: Forecaster, state: Any, actions: Sequence[Json], faces: Sequence[Face]
) -> Json:
    """With no `faces`, a last action that needs dice is not played, and is only told as the `attempt`."""
    dice, frames, words, attempt = ScriptedDice(faces), [], [], None
    for written in actions:
        action = game.read_action(written)
        try:
            step = game.apply(state, action, dice)
        except DiceRanOut:
            attempt = forecaster.attempt(game, state, action)
            words.append(attempt.text)
            break
        if written["type"] == "end":
            words.append(forecaster.attempt(game, state, action).text)
        # The rest only say whose turn it is.
        words += [event["text"] for event in step.events if event.keys() & {"piece", "rolls", "winner"}]
        frames.append({"position": game.view(step.state), "events": step.events})
        state = step.state
    return {"actions": actions, "frames": frames, "words": words, "attempt": attempt and attempt._asdict()}
