"""A computer player's thought. It runs in a process of its own, which is given the position and never the dice."""

import multiprocessing
import os
import signal
import threading
from functools import lru_cache
from random import Random
from typing import Any

import msgspec

from games.rules.basics import Json, Level
from games.rules.protocol import Game
from games.rules.registry import rulebook
from games.rules.simulation import MOST_ROUNDS


def think(game: str, setup: bytes, state: str, level: Level, unwatched: bool = False) -> list[Json]:
    """`unwatched` means that both sides are computers, so with no round limit nobody else would ever end the game."""
    rules = _open(game, setup)
    position = rules.load(state)
    if unwatched and position.round > MOST_ROUNDS:
        return [{"side": position.turn, "type": "draw"}]
    return msgspec.to_builtins(list(rulebook(game).computer_actions(rules, position, level, Random())))


def become_thinker() -> None:
    """Give way to the server, and go when it goes, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@lru_cache(maxsize=32)
def _open(game: str, setup: bytes) -> Game[Any]:
    return rulebook(game).open(msgspec.json.decode(setup))
