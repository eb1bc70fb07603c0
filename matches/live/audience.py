"""Whoever loses the right to see a private league loses its sockets too, even one that never sends a word."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from django.conf import settings

from core.threads import in_thread
from matches.access import private_among

logger = logging.getLogger(__name__)

# Closes one socket, unless it would still be admitted.
Check = Callable[[], Awaitable[object]]

_checks: dict[int, set[Check]] = {}


def enter(match: int, check: Check) -> None:
    _checks.setdefault(match, set()).add(check)


def depart(match: int, check: Check) -> None:
    _checks[match].discard(check)
    if not _checks[match]:
        del _checks[match]


async def keep_checking() -> None:
    """One query finds the private matches, so the sockets of all others cost nothing."""
    while True:
        await asyncio.sleep(settings.SOCKET_TRUSTED_SECONDS)
        try:
            for match in await in_thread(private_among, list(_checks)):
                for check in list(_checks.get(match, ())):
                    await check()
        except Exception as error:
            logger.warning("Who is watching private matches could not be checked: %r", error)
