"""Checking a password, within the limits on guessing. Only wrong ones count against anybody."""

import os
from collections.abc import Callable
from hashlib import sha256
from threading import BoundedSemaphore
from typing import TypeVar

from django.db import connection

from core.rate_limits import check_limit, count_use, forget_uses

T = TypeVar("T")

# A hash keeps a core busy for a third of a second. A roomful of them at once would leave no time for moves.
_hashing = BoundedSemaphore(os.cpu_count() or 1)


def try_password(username: str, check: Callable[[], T], address: str | None = None) -> T:
    """Run `check`, which gives something false for a wrong password, or raise `TooFast`."""
    counts = {"wrong_password": _account(username)}
    if address is not None:
        counts["wrong_passwords_from"] = address
    _check_limits(counts)
    _give_back_connection()
    with _hashing:
        outcome = check()
        # Guesses sent together all pass the first check, and must not all learn whether they were right.
        _check_limits(counts)
        if not outcome:
            for kind, caller in counts.items():
                count_use(kind, caller)
    return outcome


def forget_wrong_passwords(username: str) -> None:
    forget_uses("wrong_password", _account(username))


def _check_limits(counts: dict[str, str]) -> None:
    for kind, caller in counts.items():
        check_limit(kind, caller)


def _account(username: str) -> str:
    # Every spelling that signs in to one account shares a count, and a password typed as a name is not stored.
    return sha256(username.upper().casefold().encode(errors="replace")).hexdigest()


def _give_back_connection() -> None:
    """Those who queue for a core would otherwise empty PostgreSQL's pool."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
