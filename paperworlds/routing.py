"""Pages, sockets and background work in one ASGI application."""

import asyncio
import gc
import traceback
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import get_resolver, re_path

from matches.live.changes import ChangesConsumer
from matches.live.consumer import MatchConsumer
from matches.live.personal import PersonalConsumer
from matches.live.topics import all_topics
from paperworlds.background import load_jobs, run_in_background
from paperworlds.body_limit import BodyLimit


def route(pages: Any) -> Any:
    sockets: list[Any] = [
        re_path(r"^ws/matches/(?P<code>[a-z0-9]+)/$", MatchConsumer.as_asgi()),
        re_path(r"^ws/me/$", PersonalConsumer.as_asgi()),
        re_path(r"^ws/changes/$", ChangesConsumer.as_asgi()),
        re_path("", _no_such_socket),  # type: ignore[arg-type]
    ]
    http = BodyLimit(pages, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return ProtocolTypeRouter({"http": http, "websocket": URLRouter(sockets), "lifespan": _lifespan})


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    try:
        jobs = load_jobs()
        all_topics()
        # Load every view now, then spare the collector from walking all that code on each full pass.
        get_resolver().check()
    except Exception:
        # Some servers take a bare exception to mean that there is no start-up work, and serve without it.
        return await send({"type": "lifespan.startup.failed", "message": traceback.format_exc()})
    gc.freeze()
    work = asyncio.create_task(run_in_background(jobs))
    await send({"type": "lifespan.startup.complete"})
    await receive()
    work.cancel()
    await asyncio.gather(work, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})
