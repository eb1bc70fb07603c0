"""Worksheets as a file for the browser or the API to save."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from django.http import HttpResponse
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.views import APIView

from core.refusals import Missing
from core.spreadsheets.writer import CONTENT_TYPES, Worksheet, write

EXTENSION = OpenApiParameter("extension", str, OpenApiParameter.PATH, enum=list(CONTENT_TYPES))
FILE_RESPONSES = {(200, kind.split(";")[0]): OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()}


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
