"""Long replays run in a process of their own. In a thread they would hold Python's lock, and slow every match."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from core.refusals import Refusal, TooLarge, Unavailable
from matches.queries.frames import Encoded, OutOfTime

T = TypeVar("T")

# Seconds of processor time. Most replays are over sooner than a process could start.
IN_THREAD_SECONDS = 0.08
IN_PROCESS_SECONDS = 40
# Seconds on the wall, both to wait for a turn and to use one.
WAIT_SECONDS = 120
BUSY = "The server is too busy for so long a replay. Try again in a moment."

# One long replay at a time, so that their memory does not add up. The rest, such as the last steps of a match whose
# page is loading, have a queue of their own.
_long_turn, _short_turn = threading.Lock(), threading.Lock()


def run_replay(replay: Callable[[T, int, float], Encoded], source: T, since: int, long: bool) -> Encoded:
    """Try it here for a moment, unless it is known to be `long`, and then hand it over."""
    if not long:
        with suppress(OutOfTime):
            return replay(source, since, IN_THREAD_SECONDS)
    turn = _long_turn if long else _short_turn
    if not turn.acquire(timeout=WAIT_SECONDS):
        raise Unavailable(BUSY)
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=pickle.dumps((replay, source, since)),
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            check=True,
            timeout=WAIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Unavailable(BUSY) from None
    finally:
        turn.release()
    answer = pickle.loads(done.stdout)
    if isinstance(answer, dict):
        return answer
    code, detail, status = answer
    refusal = Refusal(code, detail)
    refusal.status = status
    raise refusal


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(2)
    replay, source, since = pickle.load(sys.stdin.buffer)
    try:
        try:
            answer = replay(source, since, IN_PROCESS_SECONDS)
        except OutOfTime:
            raise TooLarge("This game takes too long to replay here. `paperworlds replay` has no limit.") from None
    except Refusal as refusal:
        answer = (refusal.code, refusal.detail, refusal.status)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
