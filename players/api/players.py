"""A player's record, and challenging or blocking them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from accounts.models import User
from core.api.validation import validated
from matches.access import find_match
from matches.api.serializers import MatchOutlineSerializer, MatchSerializer
from matches.clocks import TimeControl
from matches.queries.blocks import blocked_players
from matches.queries.invitations import challenges_to
from matches.queries.payloads import describe, outline
from matches.queries.players import find_player
from matches.services.challenges import invite
from players.api import serializers
from players.queries.honours import team_titles
from players.queries.profile import profile_of
from players.services.blocks import block, unblock
from teams.access import find_team


class PlayerView(APIView):
    @extend_schema(responses=serializers.PlayerSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player's teams, honours and ratings, less whatever belongs to a private league that you are not in."""
        return Response(serializers.PlayerSerializer(profile_of(find_player(username), request.user)).data)


class ChallengeView(APIView):
    @extend_schema(request=serializers.PlayerChallengeSerializer, responses={201: MatchSerializer})
    def post(self, request: Request, username: str) -> Response:
        """A match that only this player may join. They turn it down with `matches/{id}/leave/`."""
        user, terms = caller(request), validated(serializers.PlayerChallengeSerializer, request)
        team = find_team(user, terms.pop("team"))
        terms["clock"] = TimeControl.of(terms["clock"])
        match = invite(user, find_player(username), team, **terms)
        return Response(describe(find_match(match.code, user), user.pk), status=201)


class BlockView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, username: str) -> Response:
        """Block this player, who is not told."""
        block(caller(request), find_player(username))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, username: str) -> Response:
        unblock(caller(request), find_player(username))
        return Response(status=204)


class PagedList(GenericAPIView[Any]):
    queryset = User.objects.none()


class BlockList(PagedList):
    @extend_schema(responses=serializers.BlockedPlayerSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The players whom you have blocked."""
        page = self.paginate_queryset(blocked_players(caller(request)))
        return self.get_paginated_response(serializers.BlockedPlayerSerializer(page, many=True).data)


class ChallengeList(PagedList):
    @extend_schema(responses=MatchOutlineSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The challenges that wait for your answer."""
        page = self.paginate_queryset(challenges_to(caller(request))) or []
        return self.get_paginated_response([outline(match) for match in page])


class TeamHonours(PagedList):
    @extend_schema(responses=serializers.TitleSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The titles that this team has won."""
        page = self.paginate_queryset(team_titles(find_team(request.user, pk), request.user))
        return self.get_paginated_response(serializers.TitleSerializer(page, many=True).data)
