"""The shapes of answers about players and a league's history, and the body of a challenge."""

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, DateTimeField, FloatField, IntegerField, Serializer

from matches.api.serializers import NewMatchSerializer


class PlayerChallengeSerializer(NewMatchSerializer):
    listed = computer = None  # type: ignore[assignment]


class WinsDrawsLossesSerializer(Serializer):
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()


class LeagueNameSerializer(Serializer):
    id = IntegerField()
    name = CharField()


class PlayerTeamSerializer(Serializer):
    id = IntegerField(source="team.pk")
    name = CharField(source="team.name")
    game = CharField(source="team.game")
    wins = IntegerField(source="record.wins")
    draws = IntegerField(source="record.draws")
    losses = IntegerField(source="record.losses")
    league = LeagueNameSerializer(allow_null=True)


class TitleSerializer(Serializer):
    league = LeagueNameSerializer(source="season.league")
    game = CharField(source="season.league.game")
    season = IntegerField(source="season.number")
    team = IntegerField(source="team_id")
    name = CharField(help_text="What the team was called that season.")
    at = DateTimeField(source="season.finished_at")


class AwardSerializer(Serializer):
    kind = CharField(source="award.kind")
    name = CharField(source="award.name")
    feat = CharField(source="award.feat")


class WonAwardSerializer(AwardSerializer):
    league = LeagueNameSerializer(source="entry.season.league")
    season = IntegerField(source="entry.season.number")
    team = IntegerField(source="entry.team_id")


class PlayerRatingSerializer(Serializer):
    game = CharField(source="rulebook.slug")
    rating = IntegerField()
    games = IntegerField()
    best = IntegerField()
    provisional = BooleanField()
    history = serializers.ListField(child=IntegerField(), help_text="The rating after each game, oldest first.")


class PrivateRatingSerializer(Serializer):
    league = LeagueNameSerializer()
    rating = IntegerField(source="career.rating")
    history = serializers.ListField(child=IntegerField(), source="career.history")


class MeetingSerializer(Serializer):
    at = DateTimeField(source="when")
    mark = CharField(help_text="W, D or L, for the caller.")
    own_team = CharField()
    their_team = CharField()
    how = CharField()
    match = CharField(allow_null=True)


class RivalrySerializer(Serializer):
    wins = IntegerField(source="record.wins")
    draws = IntegerField(source="record.draws")
    losses = IntegerField(source="record.losses")
    friendlies = WinsDrawsLossesSerializer()
    recent = MeetingSerializer(many=True)


class PlayerSerializer(Serializer):
    username = CharField(source="player.username")
    guest = BooleanField(source="player.is_guest")
    teams = PlayerTeamSerializer(many=True)
    honours = TitleSerializer(many=True, source="titles")
    awards = WonAwardSerializer(many=True)
    ratings = PlayerRatingSerializer(many=True)
    league_ratings = PrivateRatingSerializer(many=True, help_text="In the private leagues that the caller is in too.")
    head_to_head = RivalrySerializer(source="rivalry", allow_null=True, help_text="The caller's record against them.")
    blocked = BooleanField(help_text="Whether the caller has blocked them.")


class BlockedPlayerSerializer(Serializer):
    username = CharField()


class CareerSerializer(WinsDrawsLossesSerializer):
    rank = IntegerField()
    name = CharField(help_text="The player's, or the team's if it has no account behind it.")
    player = CharField(allow_null=True)
    seasons = IntegerField(source="season_count")
    titles = IntegerField()
    points = FloatField()
    played = IntegerField()
    rating = IntegerField(allow_null=True)


class EntrantSerializer(Serializer):
    entry = IntegerField(source="pk")
    team = IntegerField(source="team_id")
    name = CharField()
    player = CharField(source="team.owner", allow_null=True)


class PlaceSerializer(Serializer):
    rank = IntegerField()
    entrant = EntrantSerializer(source="entry")
    points = FloatField(source="line.points")
    record = WinsDrawsLossesSerializer(help_text="With the play-offs.")


class PrizeSerializer(AwardSerializer):
    winners = EntrantSerializer(many=True)


class ChampionsGameSerializer(Serializer):
    mark = CharField()
    opponent = EntrantSerializer()
    kills = IntegerField()
    kills_against = IntegerField()


class RecapSerializer(Serializer):
    season = IntegerField(source="season.number")
    finished = BooleanField(source="season.finished")
    champions = EntrantSerializer(many=True)
    places = PlaceSerializer(many=True)
    awards = PrizeSerializer(many=True, source="prizes")
    road = ChampionsGameSerializer(many=True, help_text="A sole champion's games, in order.")
    games = IntegerField()
    kills = IntegerField()
