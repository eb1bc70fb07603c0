"""What an import answers with."""

from rest_framework import serializers


class ImportedResultSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    blue = serializers.CharField()
    red = serializers.CharField()
    winner = serializers.CharField(source="winner_name", help_text="A team's name, or draw.")
    blue_kills = serializers.IntegerField()
    red_kills = serializers.IntegerField()
    played_at = serializers.DateTimeField(allow_null=True)


class ImportedBalanceSerializer(serializers.Serializer):
    name = serializers.CharField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class ImportedTeamSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    name = serializers.CharField()
    roster = serializers.CharField()
    new = serializers.BooleanField()


class ImportSerializer(serializers.Serializer):
    preview = serializers.BooleanField()
    summary = serializers.CharField()
    notes = serializers.ListField(child=serializers.CharField())
    teams_created = serializers.ListField(child=serializers.CharField())


class ResultsImportSerializer(ImportSerializer):
    results = ImportedResultSerializer(many=True)
    money = ImportedBalanceSerializer(many=True)


class TeamsImportSerializer(ImportSerializer):
    teams = ImportedTeamSerializer(many=True)


class ImportedStandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    played = serializers.IntegerField()
    points = serializers.FloatField()
    money = serializers.IntegerField()


class SeasonImportSerializer(ImportSerializer):
    format = serializers.CharField()
    stage = serializers.CharField()
    results = serializers.IntegerField(help_text="How many games count.")
    fixtures_to_play = serializers.IntegerField()
    table = ImportedStandingSerializer(many=True)
