from typing import Any

import msgspec
from django.db.models import Prefetch, QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin, RetrieveModelMixin
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import limit
from teams.access import find_team, require_manager, team_to_show
from teams.api import serializers
from teams.api.serializers import TeamSerializer
from teams.models import Equipment, Team
from teams.queries.ledger import ledger_for
from teams.queries.loadouts import Locker
from teams.queries.shop import catalogue, kits_on_sale
from teams.services import shop
from teams.services.archiving import archive_team, delete_team
from teams.services.create import create_team, rename_team
from teams.services.identity import set_identity
from teams.services.loadouts import save_loadout


class TeamViewSet(ListModelMixin, RetrieveModelMixin, GenericViewSet):
    """Anyone may read a team, apart from what belongs to a private league.

    The list holds the caller's own, or with `?archived=true` those that they have archived.
    """

    serializer_class = TeamSerializer
    lookup_value_regex = "[0-9]{1,18}"
    queryset = Team.objects.select_related("owner", "circuit").prefetch_related(
        Prefetch("equipment", Equipment.objects.select_related("weapon"))
    )

    def get_permissions(self) -> Any:
        return [IsAuthenticated()] if self.action in ("list", "loadout") else super().get_permissions()

    def get_object(self) -> Team:
        return team_to_show(self.request.user, self.kwargs["pk"], self.get_queryset())

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.action != "list":
            return queryset
        archived = self.request.query_params.get("archived") == "true"
        return queryset.filter(owner=self.request.user.pk, archived=archived, deleted=False)

    @extend_schema(request=serializers.NewTeamSerializer, responses={201: TeamSerializer})
    def create(self, request: Request) -> Response:
        body = validated(serializers.NewTeamSerializer, request)
        limit("create", request.user.pk)
        team = create_team(caller(request), body["name"], body["game"], body.get("roster") or "")
        return self._answer(team, 201)

    @extend_schema(request=serializers.TeamNameSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        team = self._own_team()
        rename_team(caller(request), team, validated(serializers.TeamNameSerializer, request)["name"])
        return self._answer(team)

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a team that has never played."""
        delete_team(caller(request), self._own_team())
        return Response(status=204)

    @extend_schema(request=serializers.TeamArchivingSerializer)
    @action(["post"], detail=True)
    def archive(self, request: Request, pk: str) -> Response:
        """Take the team off your list and out of play, or bring it back."""
        team = self._own_team()
        archive_team(caller(request), team, **validated(serializers.TeamArchivingSerializer, request))
        return self._answer(team)

    @extend_schema(request=serializers.PurchaseSerializer, responses={201: TeamSerializer})
    @action(["post"], detail=True)
    def purchases(self, request: Request, pk: str) -> Response:
        team, body = self._own_team(), validated(serializers.PurchaseSerializer, request)
        if "kit" in body:
            shop.buy_kit(caller(request), team, body["kit"], body.get("price"))
        else:
            shop.buy(caller(request), team, body["weapon"], body.get("price"))
        return self._answer(team, 201)

    @extend_schema(request=serializers.ReturnSerializer)
    @action(["post"], detail=True)
    def returns(self, request: Request, pk: str) -> Response:
        team = self._own_team()
        shop.give_back(caller(request), team, validated(serializers.ReturnSerializer, request)["equipment"])
        return self._answer(team)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    @action(["get"], detail=True, url_path="shop")
    def on_sale(self, request: Request, pk: str) -> Response:
        """The `weapons` and `kits` on sale to this team, at its league's prices if those are pinned."""
        team = self.get_object()
        tables = team.gear_tables()
        kits = [msgspec.structs.asdict(kit) | {"price": price} for kit, price in kits_on_sale(team, tables)]
        return Response({"weapons": catalogue(tables), "kits": kits})

    @extend_schema(request=serializers.TeamLoadoutSerializer, responses=serializers.TeamLoadoutSerializer)
    @action(["get", "put"], detail=True)
    def loadout(self, request: Request, pk: str) -> Response:
        """What the team carries into its next match unless told otherwise."""
        team = self._own_team()
        if request.method == "PUT":
            save_loadout(caller(request), team, validated(serializers.TeamLoadoutSerializer, request)["loadout"])
        return Response({"loadout": Locker(team).remembered()})

    @extend_schema(request=serializers.IdentitySerializer, responses=serializers.IdentitySerializer)
    @action(["get", "patch"], detail=True)
    def identity(self, request: Request, pk: str) -> Response:
        """The team's crest, its motto and its player's own names for its counters."""
        if request.method != "PATCH":
            return Response(serializers.IdentitySerializer(self.get_object()).data)
        team = self._own_team()
        set_identity(caller(request), team, **validated(serializers.IdentitySerializer, request))
        return Response(serializers.IdentitySerializer(team).data)

    @extend_schema(responses=serializers.LedgerEntrySerializer(many=True))
    @action(["get"], detail=True)
    def ledger(self, request: Request, pk: str) -> Response:
        page = self.paginate_queryset(ledger_for(request.user, self.get_object()))
        return self.get_paginated_response(serializers.LedgerEntrySerializer(page, many=True).data)

    def _own_team(self) -> Team:
        team = find_team(self.request.user, self.kwargs["pk"])
        require_manager(caller(self.request), team)
        return team

    def _answer(self, team: Team, status: int = 200) -> Response:
        return Response(TeamSerializer(self.get_queryset().get(pk=team.pk)).data, status=status)
