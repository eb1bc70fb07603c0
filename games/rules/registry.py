"""The games on offer. Each is a package here whose `RULEBOOK` is a `Rulebook`."""

from functools import cache
from importlib import import_module

from games.rules.errors import Malformed
from games.rules.rulebook import Rulebook

GAMES = (
    "arena",
    "paperfield",
)


@cache
def rulebook(slug: str) -> Rulebook:
    if slug not in GAMES:
        raise Malformed(f"There is no game called {slug[:40]!r}. The games are: {', '.join(GAMES)}.")
    return import_module(f"games.rules.{slug}").RULEBOOK


def rulebooks() -> list[Rulebook]:
    return [rulebook(slug) for slug in GAMES]
