"""Redis as the cache. While it is away each worker uses its own memory, so that signing in still works."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

# After a failure Redis is left alone for this long, so that one request does not wait for it again and again.
REST_SECONDS = 5

_in_memory = LocMemCache("while Redis is away", {})


def _or_in_memory(operation: str) -> Callable[..., Any]:
    def attempt(cache: RedisCache, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.resting_until:
            try:
                return getattr(RedisCache, operation)(cache, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer, so this worker uses its own memory as the cache: %s", error)
                SharedCache.resting_until = time.monotonic() + REST_SECONDS
        return getattr(_in_memory, operation)(*args, **kwargs)

    return attempt


class SharedCache(RedisCache):
    # On the class, because Django makes a new cache object for each request.
    resting_until = 0.0

    add = _or_in_memory("add")
    get = _or_in_memory("get")
    set = _or_in_memory("set")
    delete = _or_in_memory("delete")
    incr = _or_in_memory("incr")
    touch = _or_in_memory("touch")
    has_key = _or_in_memory("has_key")
    get_many = _or_in_memory("get_many")
    set_many = _or_in_memory("set_many")
    delete_many = _or_in_memory("delete_many")
