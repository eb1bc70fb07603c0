from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.crests import CrestSerializer
from core.api.validation import validated
from leagues.api.base import LeagueView
from leagues.services.crests import set_crest


class LeagueCrest(LeagueView):
    @extend_schema(responses=CrestSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(CrestSerializer(self.league.crest).data)

    @extend_schema(request=CrestSerializer, responses=CrestSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        set_crest(self.user, self.league, validated(CrestSerializer, request))
        return self.get(request, pk)
