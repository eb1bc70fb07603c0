"""Finding what users made, acting on it, and the log of that."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.api.validation import validated
from moderation.api.base import OwnersView
from moderation.api.serializers import ModerationSerializer, SiteLogSerializer, ThingSearchSerializer, ThingSerializer
from moderation.models import Act, LogLine
from moderation.queries.things import describe_all, find_thing, kind_or_404, search
from moderation.services.acts import moderate


class Things(OwnersView):
    @extend_schema(
        operation_id="site_things_list", parameters=[ThingSearchSerializer], responses=ThingSerializer(many=True)
    )
    def get(self, request: Request, kind: str) -> Response:
        """Everything of one kind, newest first."""
        known, asked = kind_or_404(kind), validated(ThingSearchSerializer, request)
        page = self.paginate_queryset(search(known, asked["q"], hidden=asked["hidden"]))
        return self.get_paginated_response(ThingSerializer(describe_all(known, page or []), many=True).data)


class OneThing(OwnersView):
    @extend_schema(responses=ThingSerializer)
    def get(self, request: Request, kind: str, thing: int) -> Response:
        return Response(ThingSerializer(find_thing(kind_or_404(kind), thing)).data)

    @extend_schema(request=ModerationSerializer, responses=SiteLogSerializer)
    def post(self, request: Request, kind: str, thing: int) -> Response:
        """Act on it. The answer is the new line of the log."""
        given = dict(validated(ModerationSerializer, request))
        act = Act(given.pop("act"))
        return Response(SiteLogSerializer(moderate(caller(request), kind_or_404(kind), thing, act, **given)).data)


class Log(OwnersView):
    @extend_schema(summary="What the site's owners have done", responses=SiteLogSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.paged(SiteLogSerializer, LogLine.objects.select_related("by", "about"))
