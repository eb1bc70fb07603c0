"""Worksheets as a file for the browser or the API to save."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.views import APIView

from core.rate_limits import address, limit
from core.refusals import Missing, TooFast
from core.spreadsheets.writer import CONTENT_TYPES, Worksheet, write

EXTENSION = OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=list(CONTENT_TYPES))
FILE_RESPONSES = {(200, kind.split(";")[0]): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}
MOST_IN_LINE = 10
LONGEST_WAIT_SECONDS = 15
# Each worker makes one file at a time. More at once would finish no sooner, and would slow its matches.
_making = threading.Lock()
_line = threading.BoundedSemaphore(MOST_IN_LINE)


@contextmanager
def export_turn(request: HttpRequest) -> Iterator[None]:
    """Gather and write every download inside this. It waits for its turn, or raises `TooFast`."""
    limit("export", address(request))
    with _holding(_line, 0), _holding(_making, LONGEST_WAIT_SECONDS):
        yield


@contextmanager
def _holding(lock: "threading.Lock | threading.Semaphore", seconds: float) -> Iterator[None]:
    if not lock.acquire(timeout=seconds):
        raise TooFast("too_fast", "The server is busy with other downloads. Try again in a moment.")
    try:
        yield
    finally:
        lock.release()


def download(worksheets: Sequence[Worksheet], name: str, extension: str) -> HttpResponse:
    """`name` may be anything that a user typed. Only its letters and digits reach the header."""
    if extension not in CONTENT_TYPES:
        raise Missing("no_such_format", "A download is either xlsx or csv.")
    stem = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:100]
    plain, full = slugify(stem) or "paperworlds", quote(stem or "paperworlds")
    disposition = f"attachment; filename=\"{plain}.{extension}\"; filename*=UTF-8''{full}.{extension}"
    return HttpResponse(
        write(worksheets, extension),
        content_type=CONTENT_TYPES[extension],
        headers={"Content-Disposition": disposition},
    )


class _AnyAccept(DefaultContentNegotiation):
    def select_renderer(self, request: Any, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


class DownloadView(APIView):
    """The address names the format, so `Accept: text/csv` is no reason to refuse. Refusals are still JSON."""

    content_negotiation_class = _AnyAccept
