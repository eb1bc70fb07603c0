"""How often one caller may do each thing. Workers share the counts through Redis when there is one."""

import logging
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from core.refusals import TooFast

logger = logging.getLogger(__name__)

LIMITS = {
    "login": (parse("20/minute"), "Too many sign-in attempts. Try again in a minute."),
    "signup": (parse("40/hour"), "Too many new accounts from this address. Try again in an hour."),
    "guest": (parse("40/hour"), "Too many guests from this address. Sign up, or try again in an hour."),
    "chat": (parse("10/10 seconds"), "You are chatting too fast. Wait a few seconds."),
    "action": (parse("300/10 seconds"), "You are acting too fast. Wait a few seconds."),
    "create": (parse("120/minute"), "You are making things too fast. Try again in a minute."),
    "upload": (parse("60/minute"), "Too many files at once. Try again in a minute."),
    "export": (parse("30/minute"), "Too many downloads at once. Try again in a minute."),
}
# Counted in each worker, to keep Redis off the path of a move.
LOCAL = {"action"}


def limit(kind: str, caller: object) -> None:
    """Count one use by `caller`, a user's id or an address, and raise `TooFast` past the limit."""
    if not settings.RATE_LIMITS:
        return
    rate, sentence = LIMITS[kind]
    try:
        allowed = _limiter("" if kind in LOCAL else settings.REDIS_URL).hit(rate, kind, str(caller))
    except StorageError:
        logger.warning("Redis does not answer, so this worker counts on its own.")
        allowed = _limiter("").hit(rate, kind, str(caller))
    if not allowed:
        raise TooFast("too_fast", sentence)


def address(request: HttpRequest) -> str:
    """The caller's address. The server has already read it from a trusted proxy's header."""
    return request.META.get("REMOTE_ADDR", "")


@cache
def _limiter(redis_url: str) -> FixedWindowRateLimiter:
    storage = RedisStorage(redis_url, wrap_exceptions=True, socket_timeout=1) if redis_url else MemoryStorage()
    return FixedWindowRateLimiter(storage)
