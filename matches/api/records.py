"""What was played and said in a match."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import address, limit
from matches.access import own_seat
from matches.api import serializers
from matches.api.base import MatchRoutes
from matches.queries import records
from matches.queries.chat import describe_message, messages_for
from matches.services import chat


class RecordRoutes(MatchRoutes):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(["get"], detail=True)
    def record(self, request: Request, id: str) -> Response:
        """The match as `paperworlds replay` reads it. The proof of its dice is there once it has finished."""
        match = self.get_object()
        disposition = f'attachment; filename="{match.game}-{match.code}.json"'
        return Response(records.record_of(match), headers={"Content-Disposition": disposition})

    @extend_schema(parameters=[serializers.SinceSerializer], responses=serializers.StepSerializer(many=True))
    @action(["get"], detail=True)
    def log(self, request: Request, id: str) -> Response:
        match = self.get_object()
        page = self.paginate_queryset(match.log.filter(seq__gte=self._since())) or []
        return self.get_paginated_response(records.describe_entries(match, page))

    @extend_schema(parameters=[serializers.SinceSerializer], responses=OpenApiTypes.OBJECT)
    @action(["get"], detail=True)
    def frames(self, request: Request, id: str) -> Response:
        """The position at `since`, and after each later step that was not taken back. `next` marks a full page."""
        return Response(records.frames_of(self.get_object(), self._since()))

    @extend_schema(methods=["GET"], responses=serializers.ChatLineSerializer(many=True))
    @extend_schema(methods=["POST"], request=serializers.SaySerializer, responses={201: serializers.ChatLineSerializer})
    @action(["get", "post"], detail=True, url_path="chat", permission_classes=[IsAuthenticated])
    def talk(self, request: Request, id: str) -> Response:
        """For the two players only."""
        user, match = caller(request), self.get_object()
        if request.method == "POST":
            message = chat.say(user, match.pk, validated(serializers.SaySerializer, request)["text"])
            return Response(describe_message(message), status=201)
        seat = own_seat(user, match.pk)
        page = self.paginate_queryset(messages_for(seat)) or []
        response = self.get_paginated_response([describe_message(message) for message in page])
        response.data["muted"] = seat.muted
        return response

    @extend_schema(request=serializers.MuteSerializer, responses=serializers.MuteSerializer)
    @action(["post"], detail=True)
    def mute(self, request: Request, id: str) -> Response:
        body = validated(serializers.MuteSerializer, request)
        chat.mute(caller(request), self.get_object().pk, body["muted"])
        return Response(body)

    def _since(self) -> int:
        return validated(serializers.SinceSerializer, self.request)["since"]


class OpenRecord(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(parameters=[serializers.SinceSerializer], request=OpenApiTypes.OBJECT, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """Replay the record in the body, and answer with its frames. Nothing is saved."""
        limit("upload", address(request._request))
        query = serializers.SinceSerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        return Response(records.frames_of_record(request.body, query.validated_data["since"]))
