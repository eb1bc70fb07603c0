"""One HTTP request to a receiver, in a thread of its own. Nothing here touches the database."""

import asyncio
import json
import math
import ssl
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from threading import Thread
from typing import NamedTuple

import httpx
from django.utils import timezone

# For the whole exchange, so a receiver gains nothing by answering a byte at a time.
PATIENCE_SECONDS = 10.0
MOST_BYTES_READ = 4096
LONGEST_PAUSE = timedelta(days=1)


class Post(NamedTuple):
    url: str
    headers: dict[str, str]
    body: bytes


class Answer(NamedTuple):
    # None if no answer came, and then `fault` says why.
    status: int | None
    fault: str = ""
    # How long the receiver wants to be left alone.
    pause: timedelta = timedelta(0)


def start_posting(post: Post) -> Future[Answer]:
    """The caller has checked the host. Redirects are not followed, since they could lead anywhere."""
    answer: Future[Answer] = Future()

    def work() -> None:
        try:
            answer.set_result(asyncio.run(_attempt(post)))
        except Exception as error:
            answer.set_exception(error)

    Thread(target=work, name="posting", daemon=True).start()
    return answer


async def _attempt(post: Post) -> Answer:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            return await _exchange(post)
    except TimeoutError:
        return Answer(None, f"It did not answer within {PATIENCE_SECONDS:g} seconds.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Answer(None, "It could not be reached.")


async def _exchange(post: Post) -> Answer:
    headers = post.headers | {"User-Agent": "Paperworlds", "Accept-Encoding": "identity"}
    client = httpx.AsyncClient(verify=_certificates(), follow_redirects=False, trust_env=False, timeout=None)
    async with client, client.stream("POST", post.url, headers=headers, content=post.body) as response:
        body = await _start_of(response) if response.status_code == 429 else b""
        return Answer(response.status_code, pause=_pause(response.headers, body))


async def _start_of(response: httpx.Response) -> bytes:
    body = b""
    async for chunk in response.aiter_raw():
        body += chunk
        if len(body) > MOST_BYTES_READ:
            break
    return body[:MOST_BYTES_READ]


def _pause(headers: httpx.Headers, body: bytes) -> timedelta:
    """Any service may send `Retry-After`. Discord also names a time in a 429's body, and warns of the last request."""
    asked = [headers.get("Retry-After")]
    if headers.get("X-RateLimit-Remaining") == "0":
        asked.append(headers.get("X-RateLimit-Reset-After"))
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        asked.append(json.loads(body)["retry_after"])
    longest = max(_seconds(str(each)) for each in asked)
    return timedelta(seconds=min(max(longest, 0), LONGEST_PAUSE.total_seconds()))


def _seconds(text: str) -> float:
    """From a number or a date. Anything else counts as no wait."""
    with suppress(ValueError):
        return 0 if math.isnan(float(text)) else float(text)
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(text) - timezone.now()).total_seconds()
    return 0


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them costs more than a request."""
    return httpx.create_ssl_context()
