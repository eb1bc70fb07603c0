"""Redis as the cache. While it is away each worker uses its own memory, so that signing in still works."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_in_memory = LocMemCache("while Redis is away", {})


def _or_in_memory(operation: str) -> Callable[..., Any]:
    def attempt(cache: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, operation)(cache, *args, **kwargs)
        except RedisError:
            return getattr(_in_memory, operation)(*args, **kwargs)

    return attempt


class SharedCache(RedisCache):
    add = _or_in_memory("add")
    get = _or_in_memory("get")
    set = _or_in_memory("set")
    delete = _or_in_memory("delete")
    incr = _or_in_memory("incr")
