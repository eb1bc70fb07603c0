"""Playing a match over HTTP."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import limit
from core.refusals import Forbidden
from matches.api import serializers
from matches.api.base import MatchRoutes
from matches.play.commands import Act, CallTime, Command, Draw, FireAll, Resign, StandingOrder, Undo
from matches.play.referee import perform
from matches.queries.payloads import advice_for


class MoveRoutes(MatchRoutes):
    @extend_schema(request=serializers.ActionSerializer)
    @action(["post"], detail=True)
    def actions(self, request: Request, id: str) -> Response:
        """Play one of `legal_actions`. A stale `seq` gets 409."""
        return self._perform(Act, **validated(serializers.ActionSerializer, request))

    @extend_schema(request=serializers.FireAllSerializer)
    @action(["post"], detail=True, url_path="fire-all")
    def fire_all(self, request: Request, id: str) -> Response:
        """Take your remaining shots at the best targets, each as a step of the log. A stale `seq` gets 409."""
        return self._perform(FireAll, **validated(serializers.FireAllSerializer, request))

    @extend_schema(request=serializers.StandingOrderSerializer)
    @action(["post"], detail=True, url_path="standing-order")
    def standing_order(self, request: Request, id: str) -> Response:
        """Have your shots fired as by `fire-all` as soon as they are due, for the rest of this match."""
        if not self.get_object().seats.filter(user=caller(request)).exists():
            raise Forbidden("not_a_player", "You are watching this match, not playing in it.")
        return self._perform(StandingOrder, **validated(serializers.StandingOrderSerializer, request))

    @extend_schema(request=serializers.UndoSerializer)
    @action(["post"], detail=True)
    def undo(self, request: Request, id: str) -> Response:
        """Take back your last plain move of this phase."""
        return self._perform(Undo, **validated(serializers.UndoSerializer, request))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def resign(self, request: Request, id: str) -> Response:
        return self._perform(Resign)

    @extend_schema(request=serializers.DrawSerializer)
    @action(["post"], detail=True)
    def draw(self, request: Request, id: str) -> Response:
        """An offer stands until the other side answers it or moves."""
        return self._perform(Draw, **validated(serializers.DrawSerializer, request))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def claim(self, request: Request, id: str) -> Response:
        """Win a match with no clock, or with a time bank, that your opponent has abandoned. `can_claim` says when."""
        return self._perform(CallTime)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(["get"], detail=True)
    def advice(self, request: Request, id: str) -> Response:
        """Paths and exact odds for the side to act."""
        return Response(advice_for(self.get_object()))

    def _perform(self, kind: type[Command], **fields: object) -> Response:
        user, match = caller(self.request), self.get_object()
        limit("action", user.pk)
        perform(kind(match.pk, user.pk, **fields))
        return self.answer(match)
