"""Reports, and what players hear from the site's owner."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.api.validation import validated
from moderation.api.base import OwnersView
from moderation.api.serializers import (
    ComplaintSerializer,
    NewComplaintSerializer,
    SentComplaintSerializer,
    WordSerializer,
)
from moderation.models import Kind
from moderation.queries.complaints import queue
from moderation.queries.reportable import find_reportable
from moderation.services import complaints
from moderation.services.log import mark_read


class Reports(OwnersView):
    def get_permissions(self) -> Any:
        return [IsAuthenticated()] if self.request.method == "POST" else super().get_permissions()

    @extend_schema(
        parameters=[OpenApiParameter("closed", bool, description="Those that have been dealt with instead.")],
        responses=ComplaintSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The reports that wait for the site's owner."""
        return self.paged(ComplaintSerializer, queue(request.query_params.get("closed") == "true"))

    @extend_schema(request=NewComplaintSerializer, responses={201: SentComplaintSerializer})
    def post(self, request: Request) -> Response:
        """Report something that you can see to the site's owner."""
        user, given = caller(request), validated(NewComplaintSerializer, request)
        thing = find_reportable(user, Kind(given["kind"]), given["id"], given["invitation"])
        return Response(SentComplaintSerializer(complaints.report(user, thing, given["reason"])).data, status=201)


class Dismiss(OwnersView):
    @extend_schema(summary="Close a report with nothing done", request=None, responses={204: None})
    def post(self, request: Request, complaint: int) -> Response:
        complaints.dismiss(caller(request), complaint)
        return Response(status=204)


class Words(OwnersView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="What the site's owner has told you", responses=WordSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.paged(WordSerializer, caller(request).words.all())


class ReadWords(OwnersView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(summary="Mark it, and all before it, as read", request=None, responses={204: None})
    def post(self, request: Request, word: int) -> Response:
        mark_read(caller(request), word)
        return Response(status=204)
