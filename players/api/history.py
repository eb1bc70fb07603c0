"""A league's all-time table, and a season's recap."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.api.base import SEASON, LeagueView, WidePagination
from players.api.serializers import CareerSerializer, RecapSerializer
from players.queries.all_time import all_time_table
from players.queries.recap import recap_of


class AllTimeView(LeagueView):
    pagination_class = WidePagination

    @extend_schema(responses=CareerSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Every season's table added up, with a row for each player."""
        return self.paged(CareerSerializer, all_time_table(self.league))


class RecapView(LeagueView):
    @extend_schema(parameters=[SEASON], responses=RecapSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """A season's champions, places and awards. Until it is `finished` they are those so far."""
        return Response(RecapSerializer(recap_of(self.season)).data)
