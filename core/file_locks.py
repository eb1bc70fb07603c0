"""Locks between the processes of one machine. The system frees a lock when its holder dies, however it dies."""

import sqlite3
from pathlib import Path


def take_lock(path: Path, wait_seconds: float = 0) -> sqlite3.Connection | None:
    """The lock, which is held until it is closed, or None if someone else has it."""
    # An empty SQLite file, because SQLite already knows how to lock a file on every system.
    lock = sqlite3.connect(path, timeout=wait_seconds, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise
    return lock
