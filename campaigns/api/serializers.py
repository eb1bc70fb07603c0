from rest_framework import serializers

from campaigns.access import campaign_games


class NewCampaignSerializer(serializers.Serializer):
    game = serializers.ChoiceField(campaign_games())
    name = serializers.CharField(required=False, allow_blank=True, help_text="The team's name. With none, it gets one.")
    roster = serializers.CharField(required=False, allow_blank=True, help_text="A printed roster's slug.")


class NewBoutSerializer(serializers.Serializer):
    opponent = serializers.CharField(required=False, help_text="The slug of the next opponent, or of a beaten one.")
    ready_kit = serializers.BooleanField(default=False, help_text="A team with no weapons buys a ready kit first.")
    seed = serializers.CharField(required=False, allow_blank=True, help_text="Mixed into the dice.")


class LadderOpponentSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    slug = serializers.CharField()
    name = serializers.CharField()
    introduction = serializers.CharField()
    portrait = serializers.CharField()
    level = serializers.CharField()
    habit = serializers.DictField(help_text="Its `name` and `text`.")
    board = serializers.DictField(help_text="Its `slug`, `name` and `layout`.")
    options = serializers.DictField()
    roster = serializers.CharField(allow_null=True)
    kit = serializers.ListField(child=serializers.CharField())
    prize = serializers.IntegerField(help_text="What a win would pay now.")
    status = serializers.CharField(help_text="One of beaten, next and locked.")
    losses = serializers.IntegerField(help_text="The player's losses before the first win.")
    stars = serializers.IntegerField()


class BoutSerializer(serializers.Serializer):
    match = serializers.CharField()
    opponent = serializers.CharField()
    status = serializers.CharField()
    winner = serializers.CharField(allow_null=True, help_text="The player is always blue.")


class CampaignSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    game = serializers.CharField()
    url = serializers.CharField()
    team = serializers.IntegerField(help_text="It shops through the routes for teams.")
    money = serializers.IntegerField(allow_null=True)
    won = serializers.BooleanField()
    stars = serializers.IntegerField()
    next = serializers.CharField(allow_null=True, help_text="The slug of the first opponent not yet beaten.")
    match = serializers.CharField(allow_null=True, help_text="The bout under way.")
    opponents = LadderOpponentSerializer(many=True)
    bouts = BoutSerializer(many=True)
