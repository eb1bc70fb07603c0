"""The database, the cache and the channel layer."""

from pathlib import Path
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
        # Without `fullfsync`, macOS leaves a commit in the drive's own cache. Other systems ignore it.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    _database["ENGINE"] = "paperworlds.postgresql"
    _database["OPTIONS"] = {
        "pool": {"min_size": 2, "max_size": 20, "timeout": 10},
        "connect_timeout": 5,
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}
# How long a worker waits for PostgreSQL to answer, and PostgreSQL for a worker that holds locks.
DATABASE_SILENCE_SECONDS = 30.0
# A background job that has been at one run for this long is stuck.
JOB_STUCK_SECONDS = 300.0
BACKUP_DIR = Path(env.str("PAPERWORLDS_BACKUPS", "") or DATA_DIR / "backups").expanduser().absolute()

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
            # In a list, or Django would split it at any comma or semicolon in the password.
            "LOCATION": [REDIS_URL],
            "OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5},
            "KEY_PREFIX": _prefix,
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}}
