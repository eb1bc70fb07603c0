"""Any game's tables: reading, editing, their history, and going back."""

from typing import Any

from django.db import transaction
from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import AdminsOnly, AdminsWrite, caller
from core.api.validation import body_of, validated
from games.api.serializers import (
    GAME_IN_PATH,
    ChangesSerializer,
    EditSerializer,
    RevisionSerializer,
)
from games.queries.catalogue import book_or_404
from games.rules.basics import Json
from games.tables import editing, history
from games.tables.base import Edits
from games.tables.current import current_rows, current_tables
from games.tables.validation import Change


def changes_response(changes: list[Change]) -> Response:
    return Response(ChangesSerializer({"changes": changes}).data)


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"])
class TablesView(APIView):
    permission_classes = [AdminsWrite]

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str) -> Response:
        """`rows` holds every editable cell by table, row and column. `snapshot` is what a match would copy."""
        book_or_404(game)
        return Response({"rows": current_rows(game), "snapshot": current_tables(game)})

    @extend_schema(request=EditSerializer, responses=ChangesSerializer)
    def patch(self, request: Request, game: str) -> Response:
        """Edit any number of rows, all or nothing. A new key adds a row, and a new roster may name a `copy_of`."""
        book_or_404(game)
        return changes_response(editing.apply_edits(caller(request), game, **validated(EditSerializer, request)))


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"], responses=OpenApiTypes.OBJECT)
class RowView(APIView):
    permission_classes = [AdminsWrite]

    @extend_schema(operation_id="games_tables_row_retrieve")
    def get(self, request: Request, game: str, table: str, row: str) -> Response:
        return Response(_row(current_rows(book_or_404(game).slug), table, row))

    @extend_schema(operation_id="games_tables_row_update", request=OpenApiTypes.OBJECT)
    def patch(self, request: Request, game: str, table: str, row: str) -> Response:
        """Change the columns that the body names."""
        with transaction.atomic():
            tables = editing.lock_tables(caller(request), book_or_404(game).slug)
            _row(tables.rows, table, row)
            tables.save(tables.check({table: {row: body_of(request)}}))
        return Response(_row(tables.rows, table, row))


def _row(rows: Edits, table: str, row: str) -> Json:
    if (values := rows.get(table, {}).get(row)) is None:
        raise Http404
    return values


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"])
class HistoryView(generics.ListAPIView[Any]):
    """Every edit since the tables were printed, newest first."""

    permission_classes = [AdminsOnly]
    serializer_class = RevisionSerializer

    def get_queryset(self) -> Any:
        return history.revisions(book_or_404(self.kwargs["game"]).slug)


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"], request=None, responses=ChangesSerializer)
class RevertView(APIView):
    permission_classes = [AdminsOnly]

    def post(self, request: Request, game: str, table: str, revision: int) -> Response:
        """Put back the cells that one edit changed. A weapon, roster or unit that it added is retired."""
        return changes_response(history.revert(caller(request), book_or_404(game).slug, table, revision))


@extend_schema(parameters=[GAME_IN_PATH], tags=["tables"], request=None, responses=ChangesSerializer)
class RestoreView(APIView):
    permission_classes = [AdminsOnly]

    def post(self, request: Request, game: str) -> Response:
        """Bring back every printed value, and retire whatever has been added."""
        return changes_response(editing.restore_printed_tables(book_or_404(game).slug, caller(request)))
