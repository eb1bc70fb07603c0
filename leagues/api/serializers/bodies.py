"""What the API takes. These check types only, and the services check sense."""

from datetime import datetime
from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField, ListField, Serializer

from games.rules.basics import LEVELS
from games.rules.registry import GAMES
from leagues.maths.standings import TIEBREAKS
from leagues.models import Season
from leagues.services.next_season import CARRYING
from leagues.services.results import WINNER_IF_ABSENT
from teams.models import Result


def entry_id(**kwargs: Any) -> IntegerField:
    return IntegerField(help_text="An entry's id.", **kwargs)


def optional_text() -> CharField:
    return CharField(default="", allow_blank=True)


class DeadlineField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """A time with no offset is left for the service to read in the league's zone."""
        return value


class ActSerializer(Serializer):
    """The safeguards that any organiser's act may ask for."""

    preview = BooleanField(
        default=False, help_text="Change nothing, and answer 200 with `log`, `money`, `consequences` and `digest`."
    )
    expect = CharField(default="", help_text="A preview's `digest`. If the season has moved on, the answer is 409.")
    seen = CharField(default="", help_text="The league's `moment`. If the season has moved on, the answer is 409.")


class LeagueSettingsSerializer(Serializer):
    name = CharField(required=False)
    description = CharField(required=False, allow_blank=True)
    public = BooleanField(required=False)
    approve_entries = BooleanField(required=False)
    fresh_teams_only = BooleanField(required=False)
    time_zone = CharField(required=False, help_text="A name such as Europe/London.")
    format = ChoiceField(Season.Format.values, required=False)
    points = ListField(
        child=serializers.FloatField(error_messages={"overflow": "That is too many."}),
        required=False,
        help_text="For a win, a draw and a loss.",
    )
    tiebreaks = ListField(child=ChoiceField(list(TIEBREAKS)), required=False)
    swiss_rounds = IntegerField(required=False, allow_null=True)
    review_pairings = BooleanField(required=False, help_text="Swiss pairings wait for an organiser to publish them.")
    playoff_teams = IntegerField(required=False)
    options = serializers.DictField(required=False, help_text="As for a match.")
    clock = serializers.DictField(required=False, allow_null=True, help_text="As for a match.")
    days_per_round = IntegerField(required=False)
    at_deadline = ChoiceField(Season.AtDeadline.values, required=False)
    starting_money = IntegerField(required=False)
    losers_grant = IntegerField(required=False)
    purse = IntegerField(required=False)
    gear_cap = IntegerField(required=False, allow_null=True)
    gear_loan = IntegerField(required=False, help_text="The percentage of the gap in gear that may be borrowed.")
    money_preset = CharField(required=False, help_text="Sets `losers_grant`, `purse` and `gear_loan`, unless given.")
    pin_tables = BooleanField(required=False, help_text="Keep the game's tables as they are now for the season.")


class NewLeagueSerializer(LeagueSettingsSerializer):
    name = CharField()
    game = ChoiceField(GAMES)


class SettingsChangeSerializer(LeagueSettingsSerializer, ActSerializer):
    pass


class OrganiserSerializer(Serializer):
    username = CharField()


class NextSeasonSerializer(ActSerializer):
    teams = ChoiceField(list(CARRYING), default="reset")


class StartSerializer(ActSerializer):
    first_deadline = DeadlineField(default=None, allow_null=True, help_text="With no offset, in the league's zone.")


class DeadlineSerializer(ActSerializer):
    deadline = DeadlineField(allow_null=True, help_text="With no offset, in the league's zone.")
    and_later = BooleanField(default=False, help_text="Space the later rounds' deadlines from this one.")


class RoundBoardSerializer(ActSerializer):
    board = CharField(allow_null=True, allow_blank=True, help_text="A map's or field's slug. Empty for the season's.")


class OwnEntrySerializer(Serializer):
    name = optional_text()
    roster = optional_text()
    team = IntegerField(required=False, help_text="An existing team's id, in place of a name for a new one.")


class KeptTeamSerializer(ActSerializer):
    name = CharField()
    roster = optional_text()
    computer = ChoiceField(LEVELS, default="", allow_blank=True, help_text="Left out, the team plays on paper.")


class ReplacementSerializer(KeptTeamSerializer):
    name = optional_text()
    reserve = entry_id(required=False)


class SeedingSerializer(ActSerializer):
    order = ListField(child=entry_id(), required=False, help_text="Best first. Left out, lots are drawn.")


class ReasonSerializer(ActSerializer):
    reason = optional_text()


class WithdrawalSerializer(ReasonSerializer):
    annul = BooleanField(default=False, help_text="Take its games out of the table instead of forfeiting the rest.")
    waive = BooleanField(default=False, help_text="The forfeits move no money.")


class AdjustmentSerializer(ActSerializer):
    amount = IntegerField(help_text="Positive for a grant, negative for a fine.")
    reason = CharField()


class PointsSerializer(ActSerializer):
    points = serializers.FloatField(help_text="Negative to deduct.", error_messages={"overflow": "That is too many."})
    reason = CharField()


class PairSerializer(Serializer):
    blue = entry_id()
    red = entry_id(allow_null=True, default=None)


class PairingsSerializer(ActSerializer):
    pairings = PairSerializer(many=True, help_text="Every game of the round. A bye has no `red`.")


class ForfeitSerializer(ReasonSerializer):
    absent = ChoiceField(list(WINNER_IF_ABSENT))
    waive = BooleanField(default=False, help_text="The forfeit moves no money.")


class OpponentsSerializer(Serializer):
    blue = entry_id()
    red = entry_id()


class PaperGameSerializer(OpponentsSerializer):
    winner = ChoiceField(["blue", "red", "draw"])
    blue_kills = IntegerField(default=0)
    red_kills = IntegerField(default=0)


class PaperResultSerializer(PaperGameSerializer, ActSerializer):
    pass


class DisputeSerializer(Serializer):
    reason = CharField()
    winner = ChoiceField(["blue", "red", "draw"], default="", help_text="Left out, the dispute gives no score.")
    blue_kills = IntegerField(default=0)
    red_kills = IntegerField(default=0)


class CorrectionSerializer(Serializer):
    reason = optional_text()
    winner = ChoiceField(Result.Winner.values, required=False)
    blue_kills = IntegerField(required=False)
    red_kills = IntegerField(required=False)
    moves_money = BooleanField(required=False)
    void = BooleanField(required=False)
    preview = BooleanField(default=False, help_text="Show the effect and change nothing.")
    expect = CharField(default="", help_text="A preview's `digest`. If the effect now differs, the answer is 409.")
