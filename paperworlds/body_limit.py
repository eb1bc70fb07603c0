"""Refuses an oversized request as it arrives. Django would first spool all of it to disk."""

from typing import Any

import msgspec


class BodyLimit:
    def __init__(self, application: Any, most_bytes: int) -> None:
        self._application = application
        self._most_bytes = most_bytes

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        declared = next((value for name, value in scope["headers"] if name == b"content-length"), b"0")
        if int(declared) > self._most_bytes:
            return await self._refuse(scope, send)
        received = 0

        async def counted() -> Any:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= self._most_bytes:
                return message
            await self._refuse(scope, send)
            return {"type": "http.disconnect"}

        await self._application(scope, counted, send)

    async def _refuse(self, scope: Any, send: Any) -> None:
        detail = f"That is too large, and nothing was saved. No upload may pass {self._most_bytes // 1024 // 1024} MB."
        if scope["path"].startswith("/api/"):
            kind, body = b"application/json", msgspec.json.encode({"code": "too_large", "detail": detail})
        else:
            kind, body = b"text/plain; charset=utf-8", f"{detail} Go back and choose a smaller file.".encode()
        headers = [(b"content-type", kind), (b"content-length", str(len(body)).encode())]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": body})
