"""News of a match, or of anything else that pages show.

This worker hears it at once, and the others through the channel layer. Delivery may fail, and nothing depends on it:
a socket that misses a revision is sent the whole match afresh.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.db import transaction
from msgspec import Struct

from games.rules.basics import Json

logger = logging.getLogger(__name__)

GROUP = "matches"
# The topic that tells every worker that names in some matches' setups have changed.
SETUPS = "setups"
RETRY_SECONDS = 1
SEND_TIMEOUT = 2
# A layer forgets a group's members after a day, and a broken connection may be silent.
RENEW_SECONDS = 5


class Position(Struct, array_like=True, frozen=True):
    """A match at one step, from which any worker can work out the advice. `state` is as it is saved."""

    code: str
    seq: int
    state: str


class Update(Struct, array_like=True, tag=True):
    """`body` and `legal` are JSON, encoded once for every socket. With no body it only says that something changed."""

    match: int
    revision: int
    body: str = ""
    legal: str = "[]"
    turn: str = ""
    blue_user: int | None = None
    red_user: int | None = None
    computer_to_act: bool = False
    whole: bool = False
    # None unless a side is to act.
    position: Position | None = None
    new_turn: bool = False
    # The sides that have one. It is not in `body`, because each player is told only of their own.
    standing_orders: str = ""


class Said(Struct, array_like=True, tag=True):
    match: int
    listeners: list[int]
    # None if the site's owner has changed what was said before, so that it must be fetched again.
    message: Json | None


class Attendance(Struct, array_like=True, tag=True):
    """Who is connected to one match on one worker."""

    match: int
    sides: list[str]
    spectators: int
    # Asks the other workers to answer with theirs.
    newly_opened: bool = False


class Personal(Struct, array_like=True, tag=True):
    """A message for one user, wherever on the site they are connected."""

    user: int
    message: Json


class Changed(Struct, array_like=True, tag=True):
    """Something has changed that pages may be watching. See `matches.live.topics`."""

    topic: str


News = Update | Said | Attendance | Personal | Changed
_decoder = msgspec.msgpack.Decoder(list[News])


class Wire:
    """This worker's connection to the channel layer."""

    def __init__(self) -> None:
        self.worker = secrets.token_hex(8)
        self.loop: asyncio.AbstractEventLoop | None = None
        self._outgoing: list[News] = []
        self._waiting = asyncio.Event()
        self._deliver: Callable[[News, str], None] | None = None

    def send(self, news: Sequence[News]) -> None:
        if self.loop and self._deliver:
            for item in news:
                self.loop.call_soon(self._deliver, item, self.worker)
        self._outgoing += news
        self._waiting.set()

    async def run(self, deliver: Callable[[News, str], None]) -> None:
        self.loop, self._deliver = asyncio.get_running_loop(), deliver
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_sending())
                tasks.create_task(self._keep_listening(deliver))
                tasks.create_task(self._keep_awake())
        finally:
            self.loop = None

    async def _keep_awake(self) -> None:
        """Even a quiet site sends something, so that the listener can take silence for a broken connection."""
        while True:
            await asyncio.sleep(RENEW_SECONDS)
            self.send([])

    async def _keep_sending(self) -> None:
        layer = get_channel_layer()
        while await self._waiting.wait():
            self._waiting.clear()
            batch, self._outgoing = self._outgoing, []
            message = {"type": "news", "worker": self.worker, "news": msgspec.msgpack.encode(batch)}
            try:
                async with asyncio.timeout(SEND_TIMEOUT):
                    await layer.group_send(GROUP, message)
            except Exception as error:
                logger.warning("The channel layer does not answer, so only this worker hears at once: %r", error)
            _stop_if_cancelled()

    async def _keep_listening(self, deliver: Callable[[News, str], None]) -> None:
        layer = get_channel_layer()
        while True:
            try:
                await self._listen(layer, deliver)
            except Exception as error:
                logger.warning("Listening to the channel layer failed, and will start again: %r", error)
            # This drops the layer's connections, which it would otherwise go on trusting.
            with suppress(Exception):
                async with asyncio.timeout(SEND_TIMEOUT):
                    await layer.flush()
            _stop_if_cancelled()
            await asyncio.sleep(RETRY_SECONDS)

    async def _listen(self, layer: Any, deliver: Callable[[News, str], None]) -> None:
        clock = asyncio.get_running_loop().time
        async with asyncio.timeout(3 * RENEW_SECONDS) as silence:
            channel = await layer.new_channel()
            while True:
                await layer.group_add(GROUP, channel)
                _stop_if_cancelled()
                renew_at = clock() + RENEW_SECONDS
                silence.reschedule(renew_at + 2 * RENEW_SECONDS)
                while clock() < renew_at:
                    message = await layer.receive(channel)
                    if message["worker"] != self.worker:
                        self._hear(message, deliver)

    def _hear(self, message: Json, deliver: Callable[[News, str], None]) -> None:
        try:
            for news in _decoder.decode(message["news"]):
                deliver(news, message["worker"])
        except Exception:
            logger.exception("News from another worker could not be delivered.")


def _stop_if_cancelled() -> None:
    """On Python 3.11 the Redis client loses a cancellation that comes just as it finishes writing."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError


wire = Wire()


def publish(news: Sequence[News]) -> None:
    """Safe from any thread. Outside a server it does nothing, and the workers notice by the match's revision."""
    if loop := wire.loop:
        loop.call_soon_threadsafe(wire.send, news)


def announce_change(*topics: str) -> None:
    """Have the pages that watch these topics brought up to date, once the transaction commits."""
    transaction.on_commit(lambda: publish([Changed(topic) for topic in topics]))
