"""Advice for the sockets that asked to have it with every turn. Each is sent only what differs from its last."""

import logging
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from core.threads import in_thread, spawn
from games.rules.basics import Json
from matches.broadcast import Position
from matches.queries.payloads import advice_at

logger = logging.getLogger(__name__)

# The keys that lead to a part of the advice, and that part's new value.
Change = tuple[tuple[str, ...], Any]


class Subscription:
    """One socket's advice."""

    __slots__ = ("_advice", "_send", "position")

    def __init__(self, send: Callable[[Json], None]) -> None:
        # Where the match stands, while this socket's player is to act.
        self.position: Position | None = None
        self._advice: Json | None = None
        self._send = send

    def follow(self, position: Position | None) -> None:
        if position != self.position:
            self.position = position
            _adviser.queue(self)

    def deliver(self, position: Position, advice: Json) -> None:
        if position == self.position:
            self._send({"type": "advice", "seq": position.seq, "changes": list(changes(self._advice, advice))})
            self._advice = advice


def changes(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    """What turns `old` into `new`. An object that has gained or lost a key is replaced whole."""
    if not (isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys()):
        yield path, new
        return
    for key, value in new.items():
        if value != old[key]:
            yield from changes(old[key], value, (*path, str(key)))


class Adviser:
    """Works in a thread of its own, so that neither a move nor its push waits for advice."""

    def __init__(self) -> None:
        self._waiting: set[Subscription] = set()
        self._working = False
        self._thread = ThreadPoolExecutor(1, "match-adviser")

    def queue(self, subscription: Subscription) -> None:
        if subscription.position is None:
            return
        self._waiting.add(subscription)
        if not self._working:
            self._working = True
            spawn(self._drain())

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch = [(each, each.position) for each in self._waiting if each.position]
                self._waiting = set()
                found = await in_thread(_work_out, {position for _, position in batch}, executor=self._thread)
                for subscription, position in batch:
                    if position in found:
                        subscription.deliver(position, found[position])
        finally:
            self._working = False


def _work_out(positions: Collection[Position]) -> dict[Position, Json]:
    found = {}
    for position in positions:
        try:
            found[position] = advice_at(position)
        except Exception:
            logger.exception("Match %s has no advice for step %s.", position.code, position.seq)
    return found


_adviser = Adviser()
