"""Long calculations, in a process of their own that gives way to everything else.

The process never opens the database: starved of CPU while it held a write lock, it would hold up every live match.
It reads one line of work and writes a line after each part of it, so it ends when its parent does.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

PACKAGES = Path(__file__).resolve().parents[1]

T = TypeVar("T")


class IdleProcess(Generic[T]):
    """The parent's handle on a module that calls `do_work`. No method waits for it."""

    def __init__(self, module: str, work: object, shape: type[T], first: T, niceness: int) -> None:
        # Its last report, which has this `shape`.
        self.latest = first
        self.process = subprocess.Popen(
            [sys.executable, "-m", module],
            cwd=PACKAGES,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.process.pid, niceness)
        self._listener = threading.Thread(target=self._listen, args=[work, shape], name=module, daemon=True)
        self._listener.start()

    @property
    def ended(self) -> bool:
        """Once this is true, `latest` is final."""
        return not self._listener.is_alive()

    def stop(self) -> None:
        self.process.kill()

    def _listen(self, work: object, shape: type[T]) -> None:
        with suppress(OSError, msgspec.DecodeError), self.process as process:
            assert process.stdin and process.stdout
            process.stdin.write(msgspec.json.encode(work) + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                self.latest = msgspec.json.decode(line, type=shape)


def do_work(shape: Any, reports: Callable[[Any], Iterable[object]]) -> None:
    """The process's side: read work of this `shape`, and send each of its `reports`."""
    # Ctrl-C and a vanished parent both end it quietly.
    for name in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    for report in reports(msgspec.json.decode(sys.stdin.buffer.readline(), type=shape)):
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()
