"""What every route under a league shares."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from accounts.access import caller
from accounts.models import User
from core.api.validation import validated
from leagues.access import find_in, find_league, find_season, require_organiser
from leagues.api.serializers.answers import PreviewSerializer
from leagues.api.serializers.bodies import ActSerializer
from leagues.models import Entry, Fixture, League, Season
from leagues.services import previews

T = TypeVar("T")
SEASON = OpenApiParameter("season", int, description="A season's number. The latest is the default.")
SAFEGUARDS = ("preview", "expect", "seen")
INVITATION = OpenApiParameter("invitation", str, description="The key from a private league's invitation link.")


class WidePagination(PageNumberPagination):
    """Most programs want a whole table at once."""

    page_size = 500


class LeagueView(GenericAPIView[Any]):
    """Finds the league and season. Writes are for organisers unless `players_write`, when the service decides."""

    queryset: QuerySet[Any] = League.objects.none()
    players_write = False
    league: League
    season: Season

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        reading = request.method in SAFE_METHODS
        self.league = find_league(request.user, kwargs["pk"], request.query_params.get("invitation", ""))
        self.season = find_season(self.league, request.query_params.get("season") if reading else None)
        if not (reading or self.players_write):
            require_organiser(request.user, self.league)

    @property
    def user(self) -> User:
        return caller(self.request)

    def paged(self, shape: type[Serializer[Any]], rows: Any) -> Response:
        return self.get_paginated_response(shape(self.paginate_queryset(rows), many=True).data)

    def body(self, shape: type[ActSerializer]) -> dict[str, Any]:
        """An act's own fields, without those that `act` reads."""
        return {key: value for key, value in validated(shape, self.request).items() if key not in SAFEGUARDS}

    def act(self, deed: Callable[[], T], answer: Callable[[T], Response]) -> Response:
        """Do the deed, or only preview it, with whichever safeguards the body asks for."""
        asked = validated(ActSerializer, self.request)
        if asked["preview"]:
            # It may name pairings that are not published.
            require_organiser(self.request.user, self.league)
            return Response(PreviewSerializer(previews.preview(self.season, deed, seen=asked["seen"])).data)
        return answer(previews.perform(self.season, deed, seen=asked["seen"], expect=asked["expect"]))

    def entry(self, pk: int) -> Entry:
        return find_in(Entry.objects.filter(season__league=self.league).select_related("team"), pk)

    def fixture(self, pk: int) -> Fixture:
        return find_in(Fixture.objects.filter(season__league=self.league), pk)


def no_content(_: object) -> Response:
    return Response(status=204)


def listing(shape: type[Serializer[Any]], *parameters: OpenApiParameter) -> Callable[[Any], Any]:
    """The schema of a paged list from one season."""
    return extend_schema(parameters=[SEASON, *parameters], responses=shape(many=True))
