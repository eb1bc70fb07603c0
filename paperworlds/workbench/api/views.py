"""Drafts, the lab and what real matches say. All of it is for admins."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api_requests import caller, validated
from games.api.common import GAME_IN_PATH, AdminsOnly, book_or_404
from games.rules.basics import Json
from games.tables import current_tables
from paperworlds.workbench import drafts, trials
from paperworlds.workbench.api import serializers as shapes
from paperworlds.workbench.evidence import evidence_for
from paperworlds.workbench.lab.figures import compare_figures
from paperworlds.workbench.models import Draft, Trial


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
        """Put the draft on top of whatever has been published since."""
        given = validated(shapes.VersionSerializer, request)
        return self._show(drafts.catch_up(caller(request), self.get_object(), **given))

    @extend_schema(responses=shapes.FiguresSerializer)
    @action(detail=True)
    def figures(self, request: Request, pk: str) -> Response:
        """Exact odds and damage under today's tables and under the draft's."""
        draft = self.get_object()
        return _figures(draft.game, *drafts.tables_compared(draft))

    def _show(self, draft: Draft, status: int = 200) -> Response:
        return Response(self.get_serializer(draft).data, status=status)


class TrialViewSet(viewsets.ReadOnlyModelViewSet[Trial]):
    """The lab's runs. Read one again to follow its progress."""

    queryset = Trial.objects.all()
    serializer_class = shapes.TrialSerializer
    permission_classes = [AdminsOnly]

    @extend_schema(request=shapes.NewTrialSerializer, responses={201: shapes.TrialSerializer})
    def create(self, request: Request) -> Response:
        given: dict[str, Any] = validated(shapes.NewTrialSerializer, request)
        if "draft" in given:
            draft = get_object_or_404(Draft, pk=given["draft"])
            given |= {"draft": draft, "game": draft.game}
        return Response(self.get_serializer(trials.start_trial(caller(request), **given)).data, status=201)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        trial = self.get_object()
        trials.cancel_trial(caller(request), trial)
        return Response(self.get_serializer(trial).data)


@extend_schema(parameters=[GAME_IN_PATH], responses=shapes.FiguresSerializer)
class FiguresView(APIView):
    permission_classes = [AdminsOnly]

    def get(self, request: Request, game: str) -> Response:
        """Exact odds and damage under today's tables."""
        tables = current_tables(book_or_404(game).slug)
        return _figures(game, tables, tables)


@extend_schema(parameters=[GAME_IN_PATH, shapes.EvidenceQuerySerializer], responses=shapes.EvidenceSerializer)
class EvidenceView(APIView):
    permission_classes = [AdminsOnly]

    def get(self, request: Request, game: str) -> Response:
        """How often each weapon is bought and wins in real matches, and Blue's share on each board."""
        evidence = evidence_for(book_or_404(game).slug, **validated(shapes.EvidenceQuerySerializer, request))
        return Response(shapes.EvidenceSerializer(evidence).data)


def _figures(game: str, before: Json, after: Json) -> Response:
    return Response(shapes.FiguresSerializer({"figures": compare_figures(game, before, after)}).data)
