"""Everything that waits for one player, in a number of queries that does not grow with the list."""

from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import sha256

from accounts.models import User
from paperworlds.queries.todo.from_the_owner import moderation_items
from paperworlds.queries.todo.in_leagues import league_items
from paperworlds.queries.todo.in_matches import match_items
from paperworlds.queries.todo.item import KINDS, Item

NEVER = datetime.max.replace(tzinfo=UTC)


def todo_of(user: User) -> list[Item]:
    items = [*match_items(user), *league_items(user), *moderation_items(user)]
    return sorted(items, key=lambda item: (not item.owed, KINDS.index(item.kind), item.due or NEVER))


def todo_version(items: Iterable[Item]) -> str:
    """How many are owed, a dot, and a digest that changes with anything that the list shows."""
    items = list(items)
    digest = sha256(repr([(item, item.overdue) for item in items]).encode()).hexdigest()[:16]
    return f"{sum(item.owed for item in items)}.{digest}"
