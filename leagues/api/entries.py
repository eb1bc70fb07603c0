"""The teams in a season."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.validation import validated
from leagues.api.base import INVITATION, LeagueView, listing
from leagues.api.serializers import bodies
from leagues.api.serializers.answers import EntrySerializer
from leagues.services import entries, money, seasons, withdrawals
from teams.models import Team


class Entries(LeagueView):
    players_write = True

    @listing(EntrySerializer)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(EntrySerializer, self.season.entries.select_related("team__owner"))

    @extend_schema(parameters=[INVITATION], request=bodies.OwnEntrySerializer, responses={201: EntrySerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Enter a team of the caller's own."""
        body = validated(bodies.OwnEntrySerializer, request)
        if "team" in body:
            body["team"] = get_object_or_404(Team, pk=body["team"])
        invitation = request.query_params.get("invitation", "")
        entry = entries.enter(self.user, self.season, invitation=invitation, **body)
        return Response(EntrySerializer(entry).data, status=201)


class KeptTeams(LeagueView):
    @extend_schema(request=bodies.KeptTeamSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a team that the organisers keep on paper, or that the computer plays."""
        entry = entries.add_team(self.user, self.season, **validated(bodies.KeptTeamSerializer, request))
        return Response(EntrySerializer(entry).data, status=201)


class Seeding(LeagueView):
    @extend_schema(request=bodies.SeedingSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        body = validated(bodies.SeedingSerializer, request)
        if "order" in body:
            entries.set_seeds(self.user, self.season, body["order"])
        else:
            seasons.draw_lots(self.user, self.season)
        return Response(status=204)


class Approve(LeagueView):
    @extend_schema(request=None, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        entries.approve(self.user, self.entry(entry))
        return Response(EntrySerializer(self.entry(entry)).data)


class Withdraw(LeagueView):
    players_write = True

    @extend_schema(request=bodies.WithdrawalSerializer, responses={204: None})
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Take a team out, or decline a pending one. A player may do so for their own, but not annul or waive."""
        withdrawals.withdraw(self.user, self.entry(entry), **validated(bodies.WithdrawalSerializer, request))
        return Response(status=204)


class Replace(LeagueView):
    @extend_schema(request=bodies.ReplacementSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Give this place to a pending entry (`reserve`), or to a new paper or computer team (`name`)."""
        body = validated(bodies.ReplacementSerializer, request)
        reserve = self.entry(body.pop("reserve")) if "reserve" in body else None
        return Response(
            EntrySerializer(withdrawals.replace(self.user, self.entry(entry), reserve=reserve, **body)).data
        )


class Adjust(LeagueView):
    @extend_schema(request=bodies.AdjustmentSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """A fine or a grant."""
        money.adjust_money(self.user, self.entry(entry), **validated(bodies.AdjustmentSerializer, request))
        return Response(EntrySerializer(self.entry(entry)).data)
