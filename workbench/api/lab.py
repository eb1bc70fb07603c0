"""The lab and what real matches say. All of it is for admins."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import AdminsOnly, caller
from core.api.validation import validated
from games.api.serializers import GAME_IN_PATH
from games.queries.catalogue import book_or_404
from games.tables.current import current_tables
from workbench.api import serializers as shapes
from workbench.api.serializers import figures_response
from workbench.models import Draft, Trial
from workbench.queries.evidence import evidence_for
from workbench.services import trials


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
        return figures_response(game, tables, tables)


@extend_schema(parameters=[GAME_IN_PATH, shapes.EvidenceQuerySerializer], responses=shapes.EvidenceSerializer)
class EvidenceView(APIView):
    permission_classes = [AdminsOnly]

    def get(self, request: Request, game: str) -> Response:
        """How often each weapon is bought and wins in real matches, and Blue's share on each board."""
        evidence = evidence_for(book_or_404(game).slug, **validated(shapes.EvidenceQuerySerializer, request))
        return Response(shapes.EvidenceSerializer(evidence).data)
