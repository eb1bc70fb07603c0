"""`/ws/me/`, which every page of a signed-in player opens. Publish a `Personal` to reach all of one user's pages."""

import asyncio
import logging
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from django.conf import settings
from django.db import DatabaseError, InterfaceError

from accounts.services.looking import look_at, look_away
from core.rate_limits import limit
from core.refusals import Refusal, TooFast
from core.threads import in_thread, spawn
from games.rules.basics import Json
from matches.broadcast import Personal
from matches.live import feeds
from matches.live.admission import headers_of, identify, login_has_ended, topics_of
from matches.live.rooms import Viewer
from matches.live.sockets import LightConsumer
from matches.queries.arrivals import started_without

logger = logging.getLogger(__name__)

_listeners: dict[int, set[Viewer]] = {}


def deliver(news: Personal) -> None:
    for listener in _listeners.get(news.user, ()):
        _tell(listener, news.message)


class Looking(msgspec.Struct):
    type: Literal["looking"]
    # None once the player has looked away.
    path: Annotated[str, msgspec.Meta(max_length=200)] | None


class PersonalConsumer(LightConsumer):
    user: int
    listener: Viewer
    looking_at: str | None = None

    async def connect(self) -> None:
        try:
            user = await in_thread(identify, headers_of(self.scope))
        except (Refusal, DatabaseError, InterfaceError):
            return await self.close()
        await self.accept()
        if user is None:
            return await self._sign_out()
        self.user, self.listener = user, Viewer(user, self.base_send, wants_presence=False)
        self.listener.tell("signed_in", user=user)
        _listeners.setdefault(user, set()).add(self.listener)
        feeds.watch(self.listener, topics_of(self.scope))
        self._checking = asyncio.create_task(self._keep_checking())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Any message counts as a ping, and one may also say which page the player is looking at."""
        if hasattr(self, "listener"):
            with suppress(TooFast, msgspec.DecodeError, RecursionError, DatabaseError, InterfaceError):
                limit("action", f"pings of {self.user}")
                self.listener.tell("pong")
                await self._note_looking(msgspec.json.decode(text_data or "", type=Looking).path)

    async def _note_looking(self, path: str | None) -> None:
        left, self.looking_at = self.looking_at, path
        if path:
            await in_thread(look_at, self.user, path)
        elif left:
            await in_thread(look_away, self.user, left)

    def depart(self) -> None:
        if hasattr(self, "listener"):
            self._checking.cancel()
            if self.looking_at:
                spawn(self._note_looking(None))
            feeds.forget(self.listener, topics_of(self.scope))
            _listeners[self.user].discard(self.listener)
            if not _listeners[self.user]:
                del _listeners[self.user]

    async def _keep_checking(self) -> None:
        """Sending the news afresh each time makes up for any push that was lost."""
        while True:
            try:
                _tell(self.listener, await in_thread(started_without, self.user))
            except (DatabaseError, InterfaceError) as error:
                logger.warning("The news for user %s could not be read: %r", self.user, error)
            await asyncio.sleep(settings.SOCKET_TRUSTED_SECONDS)
            if await login_has_ended(self.scope, self.user):
                return await self._sign_out()

    async def _sign_out(self) -> None:
        await self.send('{"type":"signed_out"}')
        await self.close()


def _tell(listener: Viewer, message: Json) -> None:
    listener.tell(message["type"], **message)
