"""How often one caller may do each thing. Workers share the counts through Redis when there is one."""

import logging
from collections.abc import Callable
from functools import cache
from time import monotonic
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis.backoff import NoBackoff
from redis.retry import Retry

from core.refusals import TooFast

logger = logging.getLogger(__name__)

LIMITS = {
    # A club of sixty behind one router is one address, and some of them will mistype.
    "login": (parse("180/minute"), "Too many sign-in attempts. Try again in a minute."),
    "wrong_passwords_from": (
        parse("120/10 minutes"),
        "Too many wrong passwords from this address. Try again in ten minutes.",
    ),
    "wrong_password": (parse("5/5 minutes"), "Too many wrong passwords. Try again in five minutes."),
    # The whole club may try a game as guests and then sign up, some of them on two devices.
    "signup": (parse("150/hour"), "Too many new accounts from this address. Try again in an hour."),
    "guest": (parse("150/hour"), "Too many guests from this address. Sign up, or try again in an hour."),
    "chat": (parse("10/10 seconds"), "You are chatting too fast. Wait a few seconds."),
    "action": (parse("300/10 seconds"), "You are acting too fast. Wait a few seconds."),
    "create": (parse("120/minute"), "You are making things too fast. Try again in a minute."),
    # Each is sent to a whole league.
    "announce": (parse("10/day"), "That is enough announcements for one day. Edit one, or try again tomorrow."),
    "upload": (parse("60/minute"), "Too many files at once. Try again in a minute."),
    "confirmation_by": (parse("10/day"), "You have asked for too many confirmation emails. Try again tomorrow."),
    "confirmation_to": (parse("5/day"), "That address has had enough confirmation emails. Try again tomorrow."),
    "test_message": (parse("10/10 minutes"), "Too many tests. Try again in ten minutes."),
    "challenge": (parse("60/hour"), "You have challenged a lot of players. Try again in an hour."),
    "report": (parse("20/hour"), "You have sent a lot of reports. Try again in an hour."),
    "picture": (parse("120/minute"), "Too many pictures at once. Try again in a minute."),
    # For the whole site, and counted only when a picture is not in the cache.
    "drawing": (parse("120/minute"), "The site is drawing too many pictures. Try again in a minute."),
    # Counted only for a match that has no review yet.
    "review": (parse("120/10 minutes"), "You have asked for a lot of reviews. Try again in ten minutes."),
    "export": (parse("30/minute"), "Too many downloads at once. Try again in a minute."),
}
# Counted in each worker, to keep Redis off the path of a move.
LOCAL = {"action"}
REDIS_PATIENCE_SECONDS = 0.25
AVOID_REDIS_SECONDS = 30

# For a Redis that has failed, the time at which to ask it again.
_avoided_until: dict[str, float] = {}


def limit(kind: str, caller: object) -> None:
    """Count one use by `caller`, a user's id or an address, and raise `TooFast` past the limit."""
    if not _ask(FixedWindowRateLimiter.hit, kind, caller):
        raise TooFast("too_fast", LIMITS[kind][1])


def check_limit(kind: str, caller: object) -> None:
    """Raise `TooFast` if `caller` has no uses left. With `count_use`, it limits only some outcomes."""
    if not _ask(FixedWindowRateLimiter.test, kind, caller):
        raise TooFast("too_fast", LIMITS[kind][1])


def count_use(kind: str, caller: object) -> None:
    _ask(FixedWindowRateLimiter.hit, kind, caller)


def forget_uses(kind: str, caller: object) -> None:
    _ask(FixedWindowRateLimiter.clear, kind, caller)


def address(request: HttpRequest) -> str:
    """The caller's address. The server has already read it from a trusted proxy's header."""
    return request.META.get("REMOTE_ADDR", "")


def _ask(operation: Callable[..., bool | None], kind: str, caller: object) -> bool | None:
    if not settings.RATE_LIMITS:
        return True
    rate, _ = LIMITS[kind]
    redis_url = "" if kind in LOCAL else settings.REDIS_URL
    if redis_url and monotonic() >= _avoided_until.get(redis_url, 0):
        try:
            return operation(_limiter(redis_url), rate, kind, str(caller))
        except StorageError:
            _avoided_until[redis_url] = monotonic() + AVOID_REDIS_SECONDS
            logger.warning("Redis does not answer, so this worker counts on its own for a while.")
    return operation(_limiter(""), rate, kind, str(caller))


@cache
def _limiter(redis_url: str) -> FixedWindowRateLimiter:
    if not redis_url:
        return FixedWindowRateLimiter(MemoryStorage())
    impatient: dict[str, Any] = {
        "socket_timeout": REDIS_PATIENCE_SECONDS,
        "socket_connect_timeout": REDIS_PATIENCE_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    return FixedWindowRateLimiter(RedisStorage(redis_url, wrap_exceptions=True, **impatient))
