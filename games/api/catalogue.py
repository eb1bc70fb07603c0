"""The games on offer, with everything that a client needs to set up a match."""

from typing import Any

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers

from games.api.common import GAME_IN_PATH, book_or_404
from games.rules.basics import Json
from games.rules.registry import rulebooks
from games.rules.rulebook import Rulebook
from games.tables import current_tables


class KitSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    blurb = serializers.CharField()
    weapons = serializers.ListField(child=serializers.CharField())


class ArmourySerializer(serializers.Serializer[Any]):
    starting_money = serializers.IntegerField()
    losers_grant = serializers.IntegerField()
    most_carried = serializers.IntegerField()
    kits = KitSerializer(many=True)


class GameSerializer(serializers.Serializer[Rulebook]):
    slug = serializers.CharField()
    name = serializers.CharField()
    author = serializers.CharField()
    blurb = serializers.CharField()
    version = serializers.IntegerField(help_text="Of the rules, as a record names it.")
    board_word = serializers.CharField(help_text="The option that takes a board's slug.")
    options = serializers.SerializerMethodField(help_text="Each has a `type`: choice, number or switch.")
    presets = serializers.DictField()
    armoury = ArmourySerializer(allow_null=True)
    tables = serializers.SerializerMethodField()

    def get_options(self, book: Rulebook) -> list[Json]:
        return [{"type": type(option).__name__.lower(), **msgspec.to_builtins(option)} for option in book.options]

    def get_tables(self, book: Rulebook) -> Json:
        return current_tables(book.slug)


class GamesView(generics.ListAPIView[Any]):
    serializer_class = GameSerializer

    def get_queryset(self) -> Any:
        return rulebooks()


@extend_schema(parameters=[GAME_IN_PATH])
class GameView(generics.RetrieveAPIView[Any]):
    serializer_class = GameSerializer

    def get_object(self) -> Rulebook:
        return book_or_404(self.kwargs["game"])
