"""Plays a trial in a process of its own, at the lowest priority.

The process never opens the database: starved of CPU while it held a write lock, it would hold up every live match.
It reads one line of work and writes a line of totals after each game, so it ends when its parent does.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from workbench.lab.plan import Entry, Plan, play

PACKAGES = Path(__file__).resolve().parents[2]
LOWEST_PRIORITY = 19


class Player:
    """The parent's handle on the process. No method waits for a game."""

    def __init__(self, plan: Plan, entries: list[Entry]) -> None:
        self.entries = entries
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=PACKAGES,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, LOWEST_PRIORITY)
        self._listener = threading.Thread(target=self._listen, args=[plan], name="balance lab", daemon=True)
        self._listener.start()

    @property
    def ended(self) -> bool:
        """Once this is true, `entries` is final."""
        return not self._listener.is_alive()

    def stop(self) -> None:
        self.process.kill()

    def _listen(self, plan: Plan) -> None:
        with suppress(OSError, msgspec.DecodeError), self.process as process:
            assert process.stdin and process.stdout
            process.stdin.write(msgspec.json.encode([plan, self.entries]) + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                self.entries = msgspec.json.decode(line, type=list[Entry])


def main() -> None:
    # Ctrl-C and a vanished parent both end it quietly.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    plan, entries = msgspec.json.decode(sys.stdin.buffer.readline(), type=tuple[Plan, list[Entry]])
    for _ in play(plan, entries):
        sys.stdout.buffer.write(msgspec.json.encode(entries) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
