"""Claim links."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.addresses import shared_origin
from events.access import find_link
from events.api.serializers import ClaimLinkSerializer, ClaimOfferSerializer
from events.queries.claims import obstacle, place_of
from events.services import claims
from leagues.api.base import LeagueView
from leagues.api.entries import EntryView
from leagues.api.serializers.answers import EntrySerializer
from teams.api.serializers import TeamSerializer


class EntryLink(LeagueView):
    @extend_schema(request=None, responses={201: ClaimLinkSerializer})
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """A paper team's one-time link. Until it is used or revoked, asking again gives the same one."""
        link = claims.make_link(self.user, self.entry(entry))
        url = shared_origin(request).url + link.get_absolute_url()
        return Response(ClaimLinkSerializer({"token": link.token, "url": url}).data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, entry: int) -> Response:
        """Revoke the link."""
        claims.revoke_link(self.user, self.entry(entry))
        return Response(status=204)


class BackOnPaper(EntryView):
    @extend_schema(request=None, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Make a paper team again of one that was claimed this season, or that a guest founded."""
        claims.put_back_on_paper(self.user, self.entry(entry))
        return self.show(entry)


class Claim(APIView):
    @extend_schema(responses=ClaimOfferSerializer)
    def get(self, request: Request, token: str) -> Response:
        """What the link would hand over. Reading it does not use it up."""
        link = find_link(token)
        entry = place_of(link.team)
        if refusal := obstacle(None, link, entry):
            raise refusal
        return Response(ClaimOfferSerializer({"league": entry.season.league.name, "team": link.team}).data)

    @extend_schema(request=None, responses=TeamSerializer)
    def post(self, request: Request, token: str) -> Response:
        """Make the team the caller's."""
        return Response(TeamSerializer(claims.claim(caller(request), token)).data)
