"""Which page a player has in front of them, so that no notice tells them what they can see.

It is kept in the cache, because it changes often, and losing it costs only a needless notice.
"""

from django.core.cache import cache

from accounts.queries.notices import looking_key, reachable_users

# A page says so every 15 seconds.
LASTS_SECONDS = 40


def look_at(user: int, path: str) -> None:
    if reachable_users().filter(pk=user).exists():
        cache.set(looking_key(user), path, LASTS_SECONDS)


def look_away(user: int, path: str) -> None:
    """They may already be looking at another page."""
    if cache.get(looking_key(user)) == path:
        cache.delete(looking_key(user))
