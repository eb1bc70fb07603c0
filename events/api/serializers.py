"""The bodies and answers of the routes for claims and events."""

from typing import Any

from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField, Serializer

from core.api.validation import id_field
from events.services.create import USUAL_MINUTES
from leagues.api.serializers.answers import FixtureSerializer, RoundSerializer, SideSerializer
from leagues.api.serializers.bodies import NewLeagueSerializer
from teams.api.serializers import TeamSerializer


class ClaimLinkSerializer(Serializer[Any]):
    token = CharField()
    url = CharField(help_text="The page that claims the team, at an address that phones can reach.")


class ClaimOfferSerializer(Serializer[Any]):
    league = CharField(help_text="Its name.")
    team = TeamSerializer()


class NewEventSerializer(NewLeagueSerializer):
    round_minutes = IntegerField(default=USUAL_MINUTES)


class EventChangeSerializer(Serializer[Any]):
    round_minutes = IntegerField()


class EventTeamSerializer(Serializer[Any]):
    name = CharField()
    roster = CharField(required=False, allow_blank=True)


class CheckInSerializer(Serializer[Any]):
    entries = ListField(child=id_field(), max_length=256, required=False, help_text="The caller's own if left out.")


class StartRoundSerializer(Serializer[Any]):
    round = IntegerField(help_text="The event's `next_round`.")


class ClockChangeSerializer(Serializer[Any]):
    paused = BooleanField(required=False)
    add_minutes = IntegerField(required=False, help_text="Negative to shorten the round.")


class RoundClockSerializer(Serializer[Any]):
    seconds_left = IntegerField(help_text="Negative once time is up.")
    paused = BooleanField()
    ends_at = DateTimeField(help_text="It moves when a pause ends.")


class SeatingSerializer(Serializer[Any]):
    table = IntegerField(allow_null=True, help_text="Null for a bye.")
    fixture = FixtureSerializer()


class AttendeeSerializer(Serializer[Any]):
    entry = SideSerializer()
    state = CharField(help_text="here, expected, waiting or left.")


class EventSerializer(Serializer[Any]):
    id = IntegerField(help_text="The league's id.")
    round_minutes = IntegerField()
    join_url = CharField(allow_null=True, help_text="What the QR code holds. A private event keeps it from players.")
    round = RoundSerializer(allow_null=True)
    next_round = IntegerField(allow_null=True, help_text="The number of the round that waits to be started.")
    clock = RoundClockSerializer(allow_null=True)
    tables = SeatingSerializer(many=True)
    attendance = AttendeeSerializer(many=True)
