"""Receiving a picture through the API: as the whole body, or in a multipart form."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from core.spreadsheets.uploads import FILE_REQUEST, UploadView
from uploads.services.encoding import CONTENT_TYPES, LONGEST_KEPT_SIDE, Encoded, check_bytes, encode_picture

PICTURE_REQUEST: dict[str, Any] = dict.fromkeys(CONTENT_TYPES, OpenApiTypes.BINARY) | {
    "multipart/form-data": FILE_REQUEST["multipart/form-data"]
}


class PictureUploadView(UploadView):
    def check_size(self, size: int) -> None:
        check_bytes(size)

    def receive_picture(self, request: Request, longest_side: int = LONGEST_KEPT_SIDE) -> Encoded:
        """Check who is asking first, because decoding is slow."""
        data, _ = self.receive(request, serializers.Serializer)
        return encode_picture(data, longest_side)
