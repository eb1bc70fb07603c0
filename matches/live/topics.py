"""What a page can watch. An app offers its own topics as the `TOPICS` of its `live` module.

A topic is named `kind:key`, as in `season:7`, or by its kind alone.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from matches.queries.lobby_version import lobby_version
from teams.access import Visitor

# Given the keys of another kind that have changed, and the keys of this kind that are watched: those to read again.
Follow = Callable[[set[str], set[str]], Iterable[object]]


class Topic(NamedTuple):
    kind: str
    # Changes whenever a page of this key would look different. A worker reads it once for all of its pages.
    version: Callable[[str], str]
    # Also false if the key names nothing. What someone who is signed out may watch, everyone may.
    may_watch: Callable[[Visitor, str], bool]
    key_pattern: str = r"[1-9][0-9]{0,8}"
    # By the kind that is followed. Each `match:<id>` is announced when a match starts, ends or has its seats changed.
    follows: Mapping[str, Follow] = MappingProxyType({})
    # How long a change can go unnoticed if nobody announced it, or the announcement was lost.
    sweep_seconds: float = 5


LOBBY = Topic(
    "lobby",
    version=lambda key: lobby_version(),
    may_watch=lambda visitor, key: True,
    key_pattern="",
    follows={"match": lambda matches, watched: watched},
    sweep_seconds=3,
)


@cache
def all_topics() -> dict[str, Topic]:
    found = [LOBBY]
    for app in apps.get_app_configs():
        if module_has_submodule(app.module, "live"):
            found += getattr(import_module(f"{app.name}.live"), "TOPICS", [])
    return {topic.kind: topic for topic in found}


def find_topic(name: str) -> tuple[Topic, str] | None:
    """The topic and its key, if `name` is well formed."""
    kind, _, key = name.partition(":")
    topic = all_topics().get(kind)
    return (topic, key) if topic and re.fullmatch(topic.key_pattern, key) else None
