"""Turns callers away while a few open files are left, so that those already playing can go on."""

import json
import logging
from typing import Any

from core.shortages import OUT_OF_FILES, out_of_files

logger = logging.getLogger(__name__)


class FileLimit:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan" or not out_of_files():
            return await self.application(scope, receive, send)
        logger.warning("%s Raise the limit with `ulimit -n`, or LimitNOFILE in systemd.", OUT_OF_FILES.detail)
        if scope["type"] == "websocket":
            await receive()
            return await send({"type": "websocket.close"})
        content_type, body = _refusal(scope["path"])
        headers = [(b"content-type", content_type), (b"connection", b"close")]
        await send({"type": "http.response.start", "status": 503, "headers": headers})
        await send({"type": "http.response.body", "body": body.encode()})


def _refusal(path: str) -> tuple[bytes, str]:
    """Made without Django, which would need to open files of its own."""
    detail = f"{OUT_OF_FILES.detail} Try again in a moment."
    if path == "/healthz":
        return b"application/json", json.dumps(OUT_OF_FILES._asdict())
    if path.startswith("/api/"):
        return b"application/json", json.dumps({"code": "unavailable", "detail": detail})
    return b"text/plain; charset=utf-8", detail
