"""Receiving a file through the API: as the whole body, whatever its stated type, or in a multipart form."""

import io
from collections.abc import Sequence
from typing import IO, Any

from django.core.exceptions import SuspiciousOperation
from django.core.files.uploadhandler import MemoryFileUploadHandler, TemporaryFileUploadHandler
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import BaseParser
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from core.rate_limits import limit
from core.refusals import Refusal
from core.spreadsheets.encodings import CODE_PAGES
from core.spreadsheets.limits import check_bytes
from core.spreadsheets.writer import CONTENT_TYPES

# Room for a multipart form's own lines around the file.
WRAPPING = 16 * 1024
FILE_REQUEST: dict[str, Any] = {
    **{kind.split(";")[0]: OpenApiTypes.BINARY for kind in CONTENT_TYPES.values()},
    "multipart/form-data": {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}},
}


class PreviewOption(serializers.Serializer):
    preview = serializers.BooleanField(default=False, help_text="Answer with what would happen, and save nothing.")


class ImportOptions(PreviewOption):
    worksheet = serializers.CharField(default="", allow_blank=True, help_text="Which to read, if several would do.")
    encoding = serializers.ChoiceField(list(CODE_PAGES), default="", allow_blank=True, help_text="Only when asked.")
    columns = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=2000,
        help_text="Which column holds what, each by its heading, letter or number, as in blue:Host,red:C,winner:4.",
    )
    header_row = serializers.RegexField(
        r"^[0-9]{1,7}$", default="", allow_blank=True, help_text="The row of the headings, or 0 if there is none."
    )


class _LeaveUnread(BaseParser):
    """The CSRF check looks for a form in the body, which must neither fail nor use the body up."""

    media_type = "*/*"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        return {}


class UploadView(APIView):
    parser_classes = [_LeaveUnread]
    permission_classes: Sequence[type[BasePermission]] = [IsAuthenticated]

    def check_size(self, size: int) -> None:
        """Refuse a file of too many bytes. A view of anything but spreadsheets gives its own limit."""
        check_bytes(size)

    def receive(self, request: Request, options: type[serializers.Serializer]) -> tuple[bytes, dict[str, Any]]:
        """The file, and the options that came with it in the address or the form."""
        limit("upload", request.user.pk)
        length = request.META.get("CONTENT_LENGTH", "")
        self.check_size(int(length) - WRAPPING if str(length).isdecimal() else 0)
        data, fields = request.body, dict[str, Any]()
        if request.content_type.lower().startswith("multipart/form-data") and data.lstrip().startswith(b"--"):
            self.check_size(len(data) - WRAPPING)
            data, fields = _unwrap(request, data)
        given = options(data=fields | request.query_params.dict())
        given.is_valid(raise_exception=True)
        return data, given.validated_data


def _unwrap(request: Request, body: bytes) -> tuple[bytes, dict[str, Any]]:
    headers = {"CONTENT_TYPE": request.content_type, "CONTENT_LENGTH": len(body)}
    handlers = [MemoryFileUploadHandler(), TemporaryFileUploadHandler()]
    try:
        fields, files = MultiPartParser(headers, io.BytesIO(body), handlers).parse()
    except (MultiPartParserError, SuspiciousOperation):
        raise Refusal("malformed", "The multipart form cannot be read. Send the file as the whole body.") from None
    uploads = [upload for _, several in files.lists() for upload in several]
    if len(uploads) != 1:
        raise Refusal("malformed", "Send exactly one file.")
    return uploads[0].read(), fields.dict()
