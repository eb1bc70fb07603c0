"""Telling pages that something they show has changed, so that they fetch it again.

An announcement only makes a worker read the topic's version sooner. The version decides who is told, so a push that
is lost or repeated does no harm.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from accounts.models import User
from core.threads import in_thread, spawn
from matches.live.rooms import Viewer
from matches.live.topics import Topic, all_topics, find_topic
from teams.access import NOBODY

logger = logging.getLogger(__name__)

MOST_TOPICS = 8
# A burst of changes is read once.
REST_SECONDS = 0.5
GATHER_SECONDS = 0.2
# Each page that is told fetches itself again, so a crowd is told a few at a time.
PAGES_A_SECOND = 25

# A single thread of its own, so that no number of topics can keep a match from its readers.
_reader = ThreadPoolExecutor(1, "topic-reader")
_feeds: dict[str, "Feed"] = {}
# The keys that were announced since the last gathering, by kind.
_announced: defaultdict[str, set[str]] = defaultdict(set)


class Feed:
    """One topic, for all of this worker's sockets that watch it."""

    def __init__(self, name: str, topic: Topic, key: str) -> None:
        self.name, self.topic, self.key = name, topic, key
        # The version that each was last told.
        self.told: dict[Viewer, str | None] = {}
        self.stale = asyncio.Event()

    async def run(self) -> None:
        try:
            while self.told:
                self.stale.clear()
                try:
                    await self._tell_those_behind()
                except Exception as error:
                    logger.warning("The topic %s could not be read: %r", self.name, error)
                await asyncio.sleep(REST_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.topic.sweep_seconds):
                        await self.stale.wait()
        finally:
            del _feeds[self.name]

    async def _tell_those_behind(self) -> None:
        told = dict(self.told)
        version, behind, refused = await in_thread(self._read, told, executor=_reader)
        for viewer in refused:
            self.told.pop(viewer, None)
            viewer.tell("refused", topic=self.name)
        for viewer in behind:
            if viewer in self.told and not viewer.stalled:
                self.told[viewer] = version
                viewer.tell("changed", topic=self.name, version=version)
                await asyncio.sleep(1 / PAGES_A_SECOND)

    def _read(self, told: dict[Viewer, str | None]) -> tuple[str, list[Viewer], list[Viewer]]:
        """The version, who is to be told it, and who may not be. Nobody is told anything without being checked."""
        newcomers = [viewer for viewer, seen in told.items() if seen is None]
        # Strangers must not have the version read for them, which may be dear, and may fail if the key names nothing.
        if len(newcomers) == len(told) and not self._allowed(newcomers):
            return "", [], newcomers
        version = self.topic.version(self.key)
        behind = [viewer for viewer, seen in told.items() if seen != version]
        allowed = self._allowed(behind) if behind else set()
        return version, [each for each in behind if each in allowed], [each for each in behind if each not in allowed]

    def _allowed(self, viewers: Collection[Viewer]) -> set[Viewer]:
        if self.topic.may_watch(NOBODY, self.key):
            return set(viewers)
        users = User.objects.filter(pk__in={viewer.user for viewer in viewers if viewer.user}, is_active=True)
        admitted = {user.pk for user in users if self.topic.may_watch(user, self.key)}
        return {viewer for viewer in viewers if viewer.user in admitted}


def watch(viewer: Viewer, names: Collection[str]) -> None:
    """The viewer is told each topic's version now, and again whenever that changes."""
    for place, name in enumerate(names):
        found = find_topic(name)
        if found is None or place >= MOST_TOPICS:
            viewer.tell("refused", topic=name)
            continue
        if name not in _feeds:
            _feeds[name] = Feed(name, *found)
            spawn(_feeds[name].run())
        _feeds[name].told[viewer] = None
        _feeds[name].stale.set()


def forget(viewer: Viewer, names: Collection[str]) -> None:
    for name in names:
        if feed := _feeds.get(name):
            feed.told.pop(viewer, None)
            if not feed.told:
                feed.stale.set()


def hear(name: str) -> None:
    """Cheap enough to call for a move: the work is done later, for many announcements together."""
    if _feeds:
        kind, _, key = name.partition(":")
        _announced[kind].add(key)


async def keep_gathering() -> None:
    while True:
        await asyncio.sleep(GATHER_SECONDS)
        if not _announced:
            continue
        announced = dict(_announced)
        _announced.clear()
        watched: defaultdict[str, set[str]] = defaultdict(set)
        for feed in _feeds.values():
            watched[feed.topic.kind].add(feed.key)
        try:
            affected = await in_thread(_affected, announced, dict(watched), executor=_reader)
        except Exception as error:
            logger.warning("Announced changes could not be followed up: %r", error)
            continue
        for feed in _feeds.values():
            if (feed.topic.kind, feed.key) in affected:
                feed.stale.set()


def _affected(announced: dict[str, set[str]], watched: dict[str, set[str]]) -> set[tuple[str, str]]:
    affected = {(kind, key) for kind, keys in announced.items() for key in keys}
    for kind, keys in watched.items():
        for followed, follow in all_topics()[kind].follows.items():
            if followed in announced:
                affected |= {(kind, str(key)) for key in follow(announced[followed], keys)}
    return affected
