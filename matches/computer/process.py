"""A computer player's thought. It runs in a process of its own, which is given the position and never the dice."""

import multiprocessing
import os
import signal
import threading
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from games.ladder import find_opponent
from games.rules.basics import Json, Level
from games.rules.protocol import Game
from games.rules.registry import rulebook
from games.rules.simulation import MOST_ROUNDS


class Rules(NamedTuple):
    """A match's rules and setup, in a form that can be sent to another process and looked up in its cache."""

    game: str
    version: int
    setup: bytes


def think(rules: Rules, state: str, level: Level, unwatched: bool = False, character: str = "") -> list[Json]:
    """`unwatched` means that both sides are computers, so with no round limit nobody else would ever end the game.

    A `character` from the game's ladder plays by its own habit.
    """
    game = _open(rules)
    position = game.load(state)
    if unwatched and position.round > MOST_ROUNDS:
        return [{"side": position.turn, "type": "draw"}]
    opponent = find_opponent(rules.game, character)
    play = opponent.habit.play if opponent else rulebook(rules.game).computer_actions
    return msgspec.to_builtins(list(play(game, position, level, Random())))


def become_thinker(niceness: int) -> None:
    """Give way to the server, and go when it goes, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@lru_cache(maxsize=32)
def _open(rules: Rules) -> Game[Any]:
    return rulebook(rules.game).open_version(msgspec.json.decode(rules.setup), rules.version)
