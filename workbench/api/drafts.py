"""Edits that are not published yet. They are for admins."""

from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import AdminsOnly, caller
from core.api.validation import validated
from workbench.api import serializers as shapes
from workbench.api.serializers import figures_response
from workbench.models import Draft
from workbench.queries.drafts import tables_compared
from workbench.services import drafts


class DraftViewSet(viewsets.ReadOnlyModelViewSet[Draft]):
    """Edits that players do not see until they are published."""

    queryset = Draft.objects.select_related("author")
    serializer_class = shapes.DraftSerializer
    permission_classes = [AdminsOnly]

    @extend_schema(request=shapes.NewDraftSerializer, responses={201: shapes.DraftSerializer})
    def create(self, request: Request) -> Response:
        return self._show(drafts.start_draft(caller(request), **validated(shapes.NewDraftSerializer, request)), 201)

    @extend_schema(request=shapes.RevisedDraftSerializer)
    def update(self, request: Request, pk: str) -> Response:
        given = validated(shapes.RevisedDraftSerializer, request)
        return self._show(drafts.revise_draft(caller(request), self.get_object(), **given))

    def destroy(self, request: Request, pk: str) -> Response:
        drafts.discard(caller(request), self.get_object())
        return Response(status=204)

    @extend_schema(request=shapes.VersionSerializer)
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, pk: str) -> Response:
        """409 `edited_since` if someone has changed one of its rows since it was drafted."""
        given = validated(shapes.VersionSerializer, request)
        return self._show(drafts.publish(caller(request), self.get_object(), **given))

    @extend_schema(request=shapes.VersionSerializer)
    @action(detail=True, methods=["post"], url_path="catch-up")
    def catch_up(self, request: Request, pk: str) -> Response:
        """Put the draft on top of whatever has been published since.

        A row that it adds gets a new slug if something of another name has taken its own.
        """
        given = validated(shapes.VersionSerializer, request)
        return self._show(drafts.catch_up(caller(request), self.get_object(), **given))

    @extend_schema(responses=shapes.FiguresSerializer)
    @action(detail=True)
    def figures(self, request: Request, pk: str) -> Response:
        """Exact odds and damage under today's tables and under the draft's."""
        draft = self.get_object()
        return figures_response(draft.game, *tables_compared(draft))

    def _show(self, draft: Draft, status: int = 200) -> Response:
        return Response(self.get_serializer(draft).data, status=status)
