"""`/ws/changes/?topic=…`, which a page that keeps itself up to date opens, signed in or not."""

import asyncio
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError

from core.rate_limits import limit
from core.refusals import Refusal, TooFast
from core.threads import in_thread
from matches.live import feeds
from matches.live.admission import headers_of, identify, login_has_ended, topics_of
from matches.live.rooms import Viewer
from matches.live.sockets import LightConsumer


class ChangesConsumer(LightConsumer):
    viewer: Viewer

    async def connect(self) -> None:
        try:
            user = await in_thread(identify, headers_of(self.scope))
        except (Refusal, DatabaseError, InterfaceError):
            return await self.close()
        await self.accept()
        self.viewer = Viewer(user, self.base_send, wants_presence=False)
        feeds.watch(self.viewer, topics_of(self.scope))
        self._checking = asyncio.create_task(self._keep_checking(user))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """There is nothing to ask of this socket, so any message counts as a ping."""
        if hasattr(self, "viewer"):
            with suppress(TooFast):
                limit("action", f"pings of socket {id(self)}")
                self.viewer.tell("pong")

    def depart(self) -> None:
        if hasattr(self, "viewer"):
            self._checking.cancel()
            feeds.forget(self.viewer, topics_of(self.scope))

    async def _keep_checking(self, user: int | None) -> None:
        """A page comes back by itself, with whatever login its browser has by then."""
        while user is not None:
            await asyncio.sleep(settings.SOCKET_TRUSTED_SECONDS)
            if await login_has_ended(self.scope, user):
                feeds.forget(self.viewer, topics_of(self.scope))
                return await self.close()
