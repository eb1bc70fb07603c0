"""The teams in a season."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.validation import validated
from leagues.api.base import INVITATION, LeagueView, listing, no_content
from leagues.api.serializers import bodies
from leagues.api.serializers.answers import EntrySerializer
from leagues.services import entries, money, points, seasons, taking_back, withdrawals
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


class EntryView(LeagueView):
    def show(self, entry: int, status: int = 200) -> Response:
        return Response(EntrySerializer(self.entry(entry)).data, status=status)


class KeptTeams(EntryView):
    @extend_schema(request=bodies.KeptTeamSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Add a team that the organisers keep on paper, or that the computer plays."""
        body = self.body(bodies.KeptTeamSerializer)
        return self.act(lambda: entries.add_team(self.user, self.season, **body), lambda new: self.show(new.pk, 201))


class Seeding(LeagueView):
    @extend_schema(request=bodies.SeedingSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        body = self.body(bodies.SeedingSerializer)
        if "order" in body:
            return self.act(lambda: entries.set_seeds(self.user, self.season, body["order"]), no_content)
        return self.act(lambda: seasons.draw_lots(self.user, self.season), no_content)


class Approve(EntryView):
    @extend_schema(request=bodies.ActSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        return self.act(lambda: entries.approve(self.user, self.entry(entry)), lambda _: self.show(entry))


class Withdraw(LeagueView):
    players_write = True

    @extend_schema(request=bodies.WithdrawalSerializer, responses={204: None})
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Take a team out, or decline a pending one. A player may do so for their own, but not annul or waive."""
        found, body = self.entry(entry), self.body(bodies.WithdrawalSerializer)
        return self.act(lambda: withdrawals.withdraw(self.user, found, **body), no_content)


class Reinstate(EntryView):
    @extend_schema(request=bodies.ActSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Take back a withdrawal and all that it caused. It also brings back an entry that was removed or declined."""
        if not taking_back.withdrawals_of(self.season, entry).exists():
            self.entry(entry)
        return self.act(lambda: taking_back.reinstate(self.user, self.league, entry), lambda _: self.show(entry))


class Replace(EntryView):
    @extend_schema(request=bodies.ReplacementSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """Give this place to a pending entry (`reserve`), or to a new paper or computer team (`name`)."""
        body = self.body(bodies.ReplacementSerializer)
        reserve = self.entry(body.pop("reserve")) if "reserve" in body else None
        return self.act(
            lambda: withdrawals.replace(self.user, self.entry(entry), reserve=reserve, **body),
            lambda _: self.show(entry),
        )


class Adjust(EntryView):
    @extend_schema(request=bodies.AdjustmentSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """A fine or a grant."""
        found, body = self.entry(entry), self.body(bodies.AdjustmentSerializer)
        return self.act(lambda: money.adjust_money(self.user, found, **body), lambda _: self.show(entry))


class Points(EntryView):
    @extend_schema(request=bodies.PointsSerializer, responses=EntrySerializer)
    def post(self, request: Request, pk: int, entry: int) -> Response:
        """A deduction or an award of points, which the table shows with its reason."""
        found, body = self.entry(entry), self.body(bodies.PointsSerializer)
        return self.act(lambda: points.adjust_points(self.user, found, **body), lambda _: self.show(entry))
