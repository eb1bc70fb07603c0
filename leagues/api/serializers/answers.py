"""What the API gives back."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField, ModelSerializer, Serializer

from leagues.models import Act, Entry, Fixture, League, LogEntry, Report, Round, Season
from teams.models import Result


class NumberField(serializers.FloatField):
    def to_representation(self, value: Any) -> Any:
        """Whole points stay whole."""
        return value


class LeagueSummarySerializer(ModelSerializer[League]):
    public = BooleanField(source="open_to_all")

    class Meta:
        model = League
        fields = [
            *("id", "name", "game", "description", "public", "approve_entries", "fresh_teams_only", "time_zone"),
            *("hidden", "archived"),
        ]


class LeagueSerializer(Serializer[Any]):
    """A league with one season's settings, which are named as in the body that makes one."""

    id = IntegerField()
    name = CharField()
    game = CharField()
    season = IntegerField()
    stage = serializers.ChoiceField(Season.Stage.values)
    organisers = ListField(child=CharField())
    calendar = CharField(
        allow_null=True, help_text="The iCalendar feed. A private league gives it to those still in it."
    )
    moment = CharField(help_text="Changes as the season moves on. An act may send it back as `seen`.")
    formula = IntegerField(help_text="The version of the table's arithmetic that the season began under.")
    invitation = CharField(allow_null=True, help_text="Shown to organisers only.")


class EntrySerializer(ModelSerializer[Entry]):
    name = CharField()
    money = IntegerField()
    player = CharField(source="team.owner", allow_null=True)
    computer = CharField(source="team.computer")
    on_paper = BooleanField(source="team.on_paper")

    class Meta:
        model = Entry
        fields = ["id", "team", "name", "player", "computer", "on_paper", "status", "seed", "money", "champion"]


class SideSerializer(Serializer[Entry]):
    entry = IntegerField(source="pk")
    team = IntegerField(source="team_id")
    name = CharField()


class SeasonSerializer(ModelSerializer[Season]):
    champions = SideSerializer(many=True)
    topic = serializers.SerializerMethodField(help_text="What to watch at `/ws/changes/`.")

    class Meta:
        model = Season
        fields = ["number", "stage", "format", "finished_at", "champions", "topic"]

    def get_topic(self, season: Season) -> str:
        return f"season:{season.pk}"


class RoundSerializer(ModelSerializer[Round]):
    class Meta:
        model = Round
        fields = ["id", "number", "name", "knockout", "deadline", "board"]


class LeagueResultSerializer(ModelSerializer[Result]):
    blue_name = CharField()
    red_name = CharField()
    round = IntegerField(source="fixture.round.number", allow_null=True, help_text="The round whose game it is.")
    blue_team = IntegerField(source="blue_id")
    red_team = IntegerField(source="red_id")

    class Meta:
        model = Result
        fields = [
            *("id", "blue_team", "blue_name", "red_team", "red_name", "winner", "blue_kills", "red_kills"),
            *("kind", "moves_money", "void", "played_at", "round"),
        ]


class FixtureSerializer(ModelSerializer[Fixture]):
    round = IntegerField(source="round.number", allow_null=True)
    blue = SideSerializer(allow_null=True)
    red = SideSerializer(allow_null=True)
    state = CharField(help_text="undecided, to_play, preparing, live, reported, disputed, played, bye or called_off.")
    match = CharField(source="match.code", allow_null=True)
    result = IntegerField(source="outcome.pk", allow_null=True)
    winner = CharField(source="outcome.winner", allow_null=True)

    class Meta:
        model = Fixture
        fields = ["id", "round", "slot", "blue", "red", "state", "match", "result", "winner"]


class TieSerializer(Serializer[Any]):
    round = CharField()
    games = FixtureSerializer(many=True)
    through = SideSerializer(allow_null=True)


class HoldupSerializer(Serializer[Any]):
    fixture = FixtureSerializer()
    waiting_on = SideSerializer(many=True, help_text="Empty when the next step is an organiser's.")
    why = CharField()


class LeagueMatchSerializer(Serializer[Any]):
    match = CharField(source="code", help_text="The id under `matches/`. Each player then posts to its `ready/`.")
    status = CharField()


class ReportSerializer(ModelSerializer[Report]):
    blue = SideSerializer()
    red = SideSerializer()

    class Meta:
        model = Report
        fields = [
            *("id", "fixture", "blue", "red", "reporter", "winner", "blue_kills", "red_kills", "disputed"),
            *("dispute_reason", "other_winner", "other_blue_kills", "other_red_kills"),
        ]


class MoneyChangeSerializer(Serializer[Any]):
    team = IntegerField(source="team.pk")
    name = CharField(source="team.name")
    before = IntegerField()
    after = IntegerField()


class EffectSerializer(Serializer[Any]):
    changed = BooleanField(help_text="False if the result already said this.")
    verdict = CharField()
    money = MoneyChangeSerializer(many=True)
    consequences = ListField(child=CharField())
    digest = CharField()


class PreviewSerializer(Serializer[Any]):
    log = ListField(child=CharField(), help_text="The lines that the act would write.")
    money = MoneyChangeSerializer(many=True)
    consequences = ListField(child=CharField())
    digest = CharField()


class ActRecordSerializer(ModelSerializer[Act]):
    text = CharField(source="line.text")
    by = CharField(source="line.by", allow_null=True)
    created_at = serializers.DateTimeField(source="line.created_at")

    class Meta:
        model = Act
        fields = ["id", "created_at", "by", "text", "taken_back"]


class ProposedGameSerializer(Serializer[Any]):
    blue = SideSerializer()
    red = SideSerializer(allow_null=True)


class ProposalSerializer(Serializer[Any]):
    round = IntegerField(allow_null=True, help_text="Null while nothing waits for review.")
    pairings = ProposedGameSerializer(many=True)


class PointsAdjustmentSerializer(Serializer[Any]):
    points = NumberField()
    reason = CharField()


class PlacedSerializer(Serializer[Any]):
    entry = IntegerField(source="entry.pk")
    team = IntegerField(source="entry.team_id")
    name = CharField(source="entry.name")


class StandingSerializer(PlacedSerializer):
    rank = IntegerField(source="line.rank")
    points = NumberField(source="line.points")
    adjustments = PointsAdjustmentSerializer(many=True, help_text="Deductions and awards, which `points` includes.")
    decided_by = CharField(source="line.decided_by", allow_null=True)
    tiebreaks = serializers.DictField(source="line.tiebreaks", child=NumberField(), help_text="Those it needed.")
    played = IntegerField(source="line.played")
    wins = IntegerField(source="line.wins")
    draws = IntegerField(source="line.draws")
    losses = IntegerField(source="line.losses")
    byes = IntegerField(source="line.byes")
    kills = IntegerField(source="line.kills")
    kills_against = IntegerField(source="line.kills_against")
    form = CharField(source="line.form", help_text="W, D or L for the last five games, oldest first.")
    money = IntegerField(source="entry.money")
    gear = IntegerField(help_text="What it paid for the equipment it owns.")
    status = CharField(source="entry.status")


class RatingSerializer(PlacedSerializer):
    rating = IntegerField()
    uncertainty = IntegerField()
    games = IntegerField()


class CrossRowSerializer(PlacedSerializer):
    against = serializers.DictField(child=CharField(), help_text="W, D or L for each game, by the opponent's entry id.")


class MoneyHistorySerializer(PlacedSerializer):
    balances = ListField(
        child=IntegerField(), help_text="On joining, after each of its games, and after any later fines and grants."
    )
    money = IntegerField(source="entry.money")


class LeagueLogSerializer(ModelSerializer[LogEntry]):
    by = CharField(allow_null=True)
    text = CharField(source="__str__")

    class Meta:
        model = LogEntry
        fields = ["id", "created_at", "by", "automatic", "text"]
