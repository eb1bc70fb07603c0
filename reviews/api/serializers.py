from rest_framework import serializers

from games.rules.basics import LEVELS, SIDES


class ReviewProgressSerializer(serializers.Serializer):
    status = serializers.CharField(help_text="`waiting` or `working`.")
    progress = serializers.FloatField(help_text="From 0 to 1.")
    ahead = serializers.IntegerField(help_text="How many reviews come before this one.")


class SwingSerializer(serializers.Serializer):
    seq = serializers.IntegerField(help_text="The decision's last step.")
    round = serializers.IntegerField()
    side = serializers.CharField()
    dice = serializers.FloatField(help_text="What its roll added to Blue's chance.")
    decision = serializers.FloatField(help_text="The rest of the change in Blue's chance.")


class TurningPointSerializer(SwingSerializer):
    seq = serializers.IntegerField(help_text="The step before the decision, which is the one to play from.")
    index = serializers.IntegerField(help_text="Its place in `swings`.")
    cause = serializers.CharField(help_text="`mistake`, `decision` or `dice`.")
    heading = serializers.CharField()
    story = serializers.CharField()
    advice = serializers.CharField()
    before = serializers.FloatField()
    after = serializers.FloatField()
    cost = serializers.FloatField(help_text="How much better the expert's choice was for `side`, before any dice.")
    position = serializers.DictField()
    played = serializers.DictField(help_text="Its `actions`, `frames` and `words`.")
    expert = serializers.DictField(help_text="The same, with its `chance`, and any `attempt` that needs dice.")


class ReviewSerializer(serializers.Serializer):
    status = serializers.CharField(help_text="`ready`.")
    teams = serializers.DictField(child=serializers.CharField())
    since = serializers.IntegerField(help_text="The step that it starts from. Above 0 only for a very long match.")
    chances = serializers.ListField(child=serializers.FloatField(), help_text="Blue's, from 0 to 1, in order.")
    swings = SwingSerializer(many=True)
    totals = serializers.DictField(
        child=serializers.FloatField(), help_text="`start` + `dice` + `decisions` + `ending` = `result`."
    )
    verdict = serializers.CharField()
    turning_points = TurningPointSerializer(many=True)
    scenery = serializers.DictField()


class PlayFromSerializer(serializers.Serializer):
    seq = serializers.IntegerField(min_value=0, help_text="Play goes on from the position after this step.")
    side = serializers.ChoiceField(SIDES, help_text="The caller's.")
    level = serializers.ChoiceField(LEVELS, default="normal")
