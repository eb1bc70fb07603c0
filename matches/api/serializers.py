"""Request bodies, and the shapes of answers for the OpenAPI page."""

from typing import get_args

from rest_framework import serializers

from core.api.validation import id_field
from games.rules.basics import SIDES, Level
from matches.models import LONGEST_MESSAGE, LONGEST_SEED, Match


class SeedSerializer(serializers.Serializer):
    seed = serializers.CharField(
        default="",
        allow_blank=True,
        trim_whitespace=False,
        max_length=LONGEST_SEED,
        help_text="Mixed into every die, so that the server cannot choose them.",
    )


class JoinSerializer(SeedSerializer):
    team = id_field()


class NewMatchSerializer(JoinSerializer):
    side = serializers.ChoiceField(SIDES, default="blue")
    staked = serializers.BooleanField(default=True)
    listed = serializers.BooleanField(default=True, help_text="False keeps it out of the lobby.")
    options = serializers.DictField(default=dict, help_text="`GET games/` lists each game's options and presets.")
    clock = serializers.DictField(
        default=None,
        allow_null=True,
        help_text='`{"kind": "live", "minutes": 10, "increment": 5}`, `{"kind": "correspondence", "days": 3}` or '
        '`{"kind": "bank", "days": 2, "hours": 4, "quiet_from": 23, "quiet_until": 8, "time_zone": "Europe/London"}`.',
    )
    computer = serializers.ChoiceField(get_args(Level), required=False, help_text="Play the computer at this level.")


class ReadySerializer(SeedSerializer):
    loadout = serializers.DictField(
        child=serializers.ListField(child=id_field(), max_length=20),
        required=False,
        allow_null=True,
        help_text="Equipment ids by piece: `b1`… or `r1`…. Left out, the team's last loadout is used.",
    )
    opponent_money = serializers.IntegerField(
        default=None, allow_null=True, help_text="Refuse, with 409, if the other team no longer has this much."
    )


class UndoSerializer(serializers.Serializer):
    seq = serializers.IntegerField(default=None, allow_null=True, help_text="Refuse, with 409, if this is stale.")


class ActionSerializer(serializers.Serializer):
    seq = serializers.IntegerField()
    action = serializers.DictField(help_text="One of `legal_actions`.")


class FireAllSerializer(serializers.Serializer):
    seq = serializers.IntegerField()


class StandingOrderSerializer(serializers.Serializer):
    fire = serializers.BooleanField(help_text="True gives the order, and false takes it back.")


class DrawSerializer(serializers.Serializer):
    answer = serializers.ChoiceField(["offer", "accept", "decline"])


class SaySerializer(serializers.Serializer):
    text = serializers.CharField(max_length=LONGEST_MESSAGE)


class MuteSerializer(serializers.Serializer):
    muted = serializers.BooleanField()


class MatchFilterSerializer(serializers.Serializer):
    status = serializers.ChoiceField(Match.Status.values, required=False)
    mine = serializers.BooleanField(default=False, help_text="Only the caller's own, those awaiting their move first.")
    team = id_field(required=False)


class SinceSerializer(serializers.Serializer):
    since = serializers.IntegerField(default=0, min_value=0, max_value=2**31 - 1, help_text="A `seq` to start from.")


class MatchOutlineSerializer(serializers.Serializer):
    id = serializers.CharField()
    game = serializers.CharField()
    kind = serializers.CharField(help_text=f"One of {', '.join(Match.Kind.values)}.")
    home = serializers.CharField(
        allow_null=True, help_text="The page of the lessons, campaign or review that it is from."
    )
    status = serializers.ChoiceField(Match.Status.values)
    staked = serializers.BooleanField()
    options = serializers.DictField()
    summary = serializers.ListField(child=serializers.CharField())
    time_control = serializers.DictField()
    turn = serializers.CharField(allow_null=True)
    winner = serializers.CharField(allow_null=True)
    seats = serializers.DictField()
    invited = serializers.CharField(allow_null=True, help_text="The only player who may join, if there is one.")


class MatchSerializer(MatchOutlineSerializer):
    seq = serializers.IntegerField()
    revision = serializers.IntegerField()
    commitment = serializers.CharField()
    you = serializers.ListField(child=serializers.CharField())
    scenery = serializers.DictField(allow_null=True)
    position = serializers.DictField(allow_null=True)
    events = serializers.ListField(child=serializers.DictField())
    legal_actions = serializers.ListField(child=serializers.DictField())
    can_undo = serializers.BooleanField()
    can_claim = serializers.BooleanField()
    clock = serializers.DictField(allow_null=True)
    draw_offer = serializers.CharField(allow_null=True)
    standing_orders = serializers.ListField(child=serializers.CharField())
    league = serializers.DictField(allow_null=True)
    result = serializers.DictField(allow_null=True)
    rematch = serializers.CharField(allow_null=True)
    rematch_status = serializers.CharField(allow_null=True)
    excused = serializers.ListField(child=serializers.CharField())
    called_off = serializers.CharField(allow_null=True)


class StepSerializer(serializers.Serializer):
    seq = serializers.IntegerField()
    side = serializers.CharField(allow_null=True)
    action = serializers.DictField(allow_null=True)
    events = serializers.ListField(child=serializers.DictField())
    undone = serializers.BooleanField()


class ChatLineSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    side = serializers.CharField()
    author = serializers.CharField()
    text = serializers.CharField()
    at = serializers.DateTimeField()
