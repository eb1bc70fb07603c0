"""Whether this worker can save a move, and whether a worker that has fallen silent is still alive.

A worker's number is the key of its `Pulse` row, and the name of a file that it keeps locked for as long as it lives.
"""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from core.file_locks import take_lock

# A worker is in trouble for this long after a save fails, and once a save or its next pulse is this late.
DOUBT_MS = 5000


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Worker:
    def __init__(self) -> None:
        # None in a process that is not serving, such as a command.
        self.number: int | None = None
        self.pulsed_ms = 0
        self._lock: sqlite3.Connection | None = None
        self._saves_began_ms: dict[object, int] = {}
        self._failed_ms = 0

    def start(self) -> None:
        """Take the number of a worker that has gone, or else a new one."""
        self.pulsed_ms = self._failed_ms = 0
        self.number = 2 + secrets.randbelow(2**30)
        # With no file of its own, the others treat this worker as one on another machine.
        for number in (*_known_numbers(), self.number):
            with suppress(sqlite3.Error):
                if lock := take_lock(_folder() / str(number)):
                    self.number, self._lock = number, lock
                    return

    def stop(self) -> None:
        if self._lock:
            self._lock.close()
        self.number = self._lock = None
        self.pulsed_ms = self._failed_ms = 0

    @contextmanager
    def saving(self) -> Iterator[None]:
        save = object()
        self._saves_began_ms[save] = now_ms()
        try:
            yield
        finally:
            del self._saves_began_ms[save]

    def save_failed(self) -> None:
        self._failed_ms = now_ms()

    def save_worked(self) -> None:
        self._failed_ms = 0

    def caught_up_ms(self) -> int:
        """Every move that reached this worker before this instant has been dealt with."""
        now = now_ms()
        if 0 <= now - self._failed_ms < DOUBT_MS:
            return now - DOUBT_MS
        return min([now, *self._saves_began_ms.copy().values()])

    def can_save(self) -> bool:
        oldest = min(self.pulsed_ms, self.caught_up_ms())
        return now_ms() - oldest < DOUBT_MS


this_worker = Worker()


def is_alive(number: int) -> bool | None:
    """None when there is no telling: the worker has another data folder, or its file cannot be opened."""
    file = _folder() / str(number)
    try:
        if not file.exists():
            return None
        lock = take_lock(file)
    except (OSError, sqlite3.Error):
        return None
    if lock:
        lock.close()
    return lock is None


def _known_numbers() -> list[int]:
    try:
        _folder().mkdir(exist_ok=True)
        return [int(file.name) for file in _folder().iterdir() if file.name.isdecimal()]
    except OSError:
        return []


def _folder() -> Path:
    return settings.DATA_DIR / "workers"
