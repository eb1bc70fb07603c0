from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from matches.access import find_match
from matches.api.serializers import MatchSerializer
from matches.models import Match
from matches.queries.payloads import describe


class MatchRoutes(GenericViewSet):
    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    lookup_field = "code"
    lookup_url_kwarg = "id"

    def get_object(self) -> Match:
        return find_match(self.kwargs["id"], self.request.user)

    def answer(self, match: Match, status: int = 200) -> Response:
        """The match as it stands now."""
        user = self.request.user
        return Response(describe(find_match(match.code, user), user.pk), status=status)
