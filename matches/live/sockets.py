"""What every socket of the site shares."""

from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games.rules.basics import Json


class LightConsumer(AsyncWebsocketConsumer):
    """The worker has one channel for all its sockets, and the database is used only in other threads.

    So there is no need for the stock loop, which gives each socket a channel and checks connections on every message.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except StopConsumer:
            pass
        finally:
            self.depart()

    async def websocket_disconnect(self, message: Json) -> None:
        raise StopConsumer

    def depart(self) -> None:
        """Runs once, however the socket ends, and also if it was never accepted."""
