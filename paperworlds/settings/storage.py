"""The database, the cache and the channel layer."""

from typing import Any

from paperworlds.settings.environment import DATA_DIR, REDIS_URL, env

_database: dict[str, Any] = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "paperworlds.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    # SQLite has no row locks, so every transaction takes the write lock at its start.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {"pool": {"min_size": 2, "max_size": 20, "timeout": 10}} | _database.get("OPTIONS", {})
DATABASES = {"default": _database}

CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL:
    # Redis channels ignore its database numbers, so sites that share a Redis are told apart by name.
    _prefix = f"paperworlds:{_database['NAME']}:"
    # The pub/sub layer, because the core one drops idle connections with redis-py 8.
    _layer = "channels_redis.pubsub.RedisPubSubChannelLayer"
    CHANNEL_LAYERS = {"default": {"BACKEND": _layer, "CONFIG": {"hosts": [REDIS_URL], "prefix": _prefix}}}
    CACHES = {
        "default": {
            "BACKEND": "paperworlds.cache.SharedCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": _prefix,
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}}
