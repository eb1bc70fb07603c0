"""Pages, sockets and background work in one ASGI application."""

import asyncio
import gc
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import get_resolver, re_path

from matches.live import hub
from matches.live.consumer import MatchConsumer
from paperworlds.background import run_jobs
from paperworlds.body_limit import BodyLimit


def route(pages: Any) -> Any:
    sockets: list[Any] = [
        re_path(r"^ws/matches/(?P<code>[a-z0-9]+)/$", MatchConsumer.as_asgi()),
        re_path("", _no_such_socket),  # type: ignore[arg-type]
    ]
    http = BodyLimit(pages, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return ProtocolTypeRouter({"http": http, "websocket": URLRouter(sockets), "lifespan": _lifespan})


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # Load every view now, then spare the collector from walking all that code on each full pass.
    get_resolver().check()
    gc.freeze()
    work = asyncio.gather(hub.run(), run_jobs())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    work.cancel()
    await asyncio.gather(work, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})
