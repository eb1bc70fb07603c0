"""Campaigns over HTTP. A bout is played through the routes for matches."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from campaigns.access import campaigns_of, find_campaign
from campaigns.api.serializers import CampaignSerializer, NewBoutSerializer, NewCampaignSerializer
from campaigns.models import Campaign
from campaigns.queries.payloads import describe
from campaigns.services.bouts import start_bout
from campaigns.services.campaigns import start_campaign
from core.api.validation import validated
from matches.access import find_match
from matches.api.serializers import MatchSerializer
from matches.queries.payloads import describe as describe_match


class CampaignView(GenericAPIView[Any]):
    queryset = Campaign.objects.none()
    permission_classes = [IsAuthenticated]


class Campaigns(CampaignView):
    @extend_schema(responses=CampaignSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's campaigns, the one played last first."""
        page = self.paginate_queryset(campaigns_of(caller(request))) or []
        return self.get_paginated_response([describe(campaign) for campaign in page])

    @extend_schema(request=NewCampaignSerializer, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Start a campaign, with a new team that has yet to shop. Earlier campaigns stay as they are."""
        campaign = start_campaign(caller(request), **validated(NewCampaignSerializer, request))
        return Response(describe(campaign), status=201)


class OneCampaign(CampaignView):
    @extend_schema(responses=CampaignSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(describe(find_campaign(request.user, pk)))


class Bouts(CampaignView):
    @extend_schema(request=NewBoutSerializer, responses={201: MatchSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Start a bout, which is live at once. If that bout is already under way, the answer is the same match."""
        user = caller(request)
        match = start_bout(user, find_campaign(user, pk), **validated(NewBoutSerializer, request))
        return Response(describe_match(find_match(match.code, user), user.pk), status=201)
