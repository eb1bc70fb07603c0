"""A game's art, and its pack."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import AdminsOnly, caller
from core.spreadsheets.downloads import DownloadView
from core.spreadsheets.uploads import FILE_REQUEST, UploadView
from games.api.serializers import GAME_IN_PATH
from games.queries.catalogue import book_or_404
from uploads.api import PICTURE_REQUEST, PictureUploadView
from workbench.api.serializers import DraftSerializer
from workbench.queries.art import gallery
from workbench.services import pack_file
from workbench.services.art import remove_art, row_with_art, upload_art
from workbench.services.art_frames import SIDE
from workbench.services.packs import import_pack, pack_download

ZIP = "application/zip"
PARTS = OpenApiParameter("parts", str, description="Any of tables, art and boards, with commas. All by default.")


class ArtSerializer(serializers.Serializer[Any]):
    table = serializers.CharField()
    row = serializers.CharField()
    name = serializers.CharField()
    uploaded = serializers.BooleanField()
    pictures = serializers.ListField(child=serializers.CharField(), help_text="One address, or Blue's and then Red's.")


class GallerySerializer(serializers.Serializer[Any]):
    results = ArtSerializer(many=True)


class PackOptions(serializers.Serializer[Any]):
    keep_others = serializers.BooleanField(default=False, help_text="Leave alone the rows and art that it lacks.")
    name = serializers.CharField(default="", allow_blank=True, help_text="The draft's name.")


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"])
class GalleryView(APIView):
    @extend_schema(responses=GallerySerializer)
    def get(self, request: Request, game: str) -> Response:
        """The picture that each weapon, counter or unit has now."""
        return Response(GallerySerializer({"results": gallery(book_or_404(game).slug)}).data)


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"])
class ArtView(PictureUploadView):
    permission_classes = [AdminsOnly]

    @extend_schema(request=PICTURE_REQUEST, responses=ArtSerializer)
    def put(self, request: Request, game: str, table: str, row: str) -> Response:
        """Give a weapon, counter or unit this picture."""
        row_with_art(book_or_404(game).slug, table, row)
        upload_art(caller(request), game, table, row, self.receive_picture(request, SIDE))
        return Response(ArtSerializer(next(art for art in gallery(game) if (art.table, art.row) == (table, row))).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: str, table: str, row: str) -> Response:
        """Go back to the drawn art."""
        remove_art(caller(request), book_or_404(game).slug, table, row)
        return Response(status=204)


@extend_schema(parameters=[GAME_IN_PATH, PARTS], tags=["tables"])
class PackExportView(DownloadView):
    permission_classes = [AdminsOnly]

    @extend_schema(operation_id="games_pack_export", responses={(200, ZIP): OpenApiTypes.BINARY})
    def get(self, request: Request, game: str) -> HttpResponse:
        """The game's tables, uploaded art and public boards, as one file."""
        return pack_download(request, book_or_404(game).slug)


@extend_schema(parameters=[GAME_IN_PATH, PackOptions], tags=["tables"])
class PackImportView(UploadView):
    permission_classes = [AdminsOnly]

    def check_size(self, size: int) -> None:
        pack_file.check_bytes(size)

    @extend_schema(
        request={ZIP: OpenApiTypes.BINARY, "multipart/form-data": FILE_REQUEST["multipart/form-data"]},
        responses={201: DraftSerializer},
    )
    def post(self, request: Request, game: str) -> Response:
        """Make a draft from a pack. Nothing changes until the draft is published."""
        book_or_404(game)
        data, options = self.receive(request, PackOptions)
        return Response(DraftSerializer(import_pack(caller(request), game, data, **options)).data, status=201)
