"""One-day events. Results, reports and drops use the league's own routes."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.addresses import shared_origin
from core.api.validation import validated
from core.refusals import Forbidden
from events.access import door_path, require_event
from events.api import serializers
from events.api.serializers import EventSerializer
from events.queries.attendance import attendees
from events.queries.rounds import Room
from events.services import attendance, create, rounds
from leagues.access import is_welcome, own_entry
from leagues.api.base import INVITATION, SEASON, LeagueView
from leagues.api.serializers.answers import EntrySerializer
from leagues.models import Season


def describe(request: Request, season: Season, status: int = 200) -> Response:
    league, room = season.league, Room(season)
    door = door_path(request.user, league, is_welcome(league, request.query_params.get("invitation", "")))
    facts = {
        "id": league.pk,
        "round_minutes": require_event(league).round_minutes,
        "join_url": door and shared_origin(request).url + door,
        "round": room.round,
        "next_round": room.next_round and room.next_round.number,
        "clock": room.clock,
        "tables": room.seatings,
        "attendance": attendees(season),
    }
    return Response(EventSerializer(facts).data, status=status)


class Events(APIView):
    @extend_schema(request=serializers.NewEventSerializer, responses={201: EventSerializer})
    def post(self, request: Request) -> Response:
        """Found a league as a one-day event."""
        event = create.create_event(caller(request), **validated(serializers.NewEventSerializer, request))
        return describe(request, event.league.season, 201)


class OneEvent(LeagueView):
    @extend_schema(parameters=[SEASON, INVITATION], responses=EventSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return describe(request, self.season)

    @extend_schema(request=serializers.EventChangeSerializer, responses=EventSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        body = validated(serializers.EventChangeSerializer, request)
        create.set_round_minutes(self.user, require_event(self.league), **body)
        return describe(request, self.season)


class Join(LeagueView):
    players_write = True

    @extend_schema(parameters=[INVITATION], request=serializers.EventTeamSerializer, responses={201: EntrySerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Enter a new team of the caller's own, and check it in."""
        body = validated(serializers.EventTeamSerializer, request)
        entry = attendance.join(self.user, self.season, invitation=request.query_params.get("invitation", ""), **body)
        return Response(EntrySerializer(entry).data, status=201)


class CheckIns(LeagueView):
    players_write = True

    @extend_schema(request=serializers.CheckInSerializer, responses=EventSerializer)
    def post(self, request: Request, pk: int) -> Response:
        body = validated(serializers.CheckInSerializer, request)
        if "entries" in body:
            arrivals = [self.entry(entry) for entry in body["entries"]]
        elif mine := own_entry(self.user, self.season):
            arrivals = [mine]
        else:
            raise Forbidden("not_entered", "You have no team in this event.")
        attendance.check_in(self.user, self.season, arrivals)
        return describe(request, self.season)


class OneCheckIn(LeagueView):
    players_write = True

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, entry: int) -> Response:
        """Take back a check-in, until the event starts."""
        attendance.check_out(self.user, self.season, self.entry(entry))
        return Response(status=204)


class StartRound(LeagueView):
    @extend_schema(request=serializers.StartRoundSerializer, responses=EventSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Publish the next round and start its clock. The first leaves out whoever has not checked in."""
        rounds.start_round(self.user, self.season, validated(serializers.StartRoundSerializer, request)["round"])
        return describe(request, self.season)


class Clock(LeagueView):
    @extend_schema(request=serializers.ClockChangeSerializer, responses=EventSerializer)
    def post(self, request: Request, pk: int) -> Response:
        rounds.change_clock(self.user, self.season, **validated(serializers.ClockChangeSerializer, request))
        return describe(request, self.season)


class SeatLatecomers(LeagueView):
    @extend_schema(request=None, responses=EventSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Pair the teams that have no game in the round being played."""
        rounds.seat_latecomers(self.user, self.season)
        return describe(request, self.season)
