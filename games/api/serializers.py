"""What the routes about games take and give."""

from typing import Any

import msgspec
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers

from games.models import Weapon
from games.rules.basics import Json, read
from games.rules.registry import GAMES
from games.rules.rulebook import Rulebook
from games.tables.base import Edits
from games.tables.current import current_tables
from games.tables.gear import WEAPONS, games_with_gear

GAME_IN_PATH = OpenApiParameter("game", str, OpenApiParameter.PATH, enum=GAMES)


class EditsField(serializers.DictField):
    """Table, then row, then column: `{"weapons": {"rifle": {"price": 70}}}`."""

    def to_internal_value(self, data: Any) -> Edits:
        return read(data, Edits, f"The value of {self.field_name}")


class DifferenceSerializer(serializers.Serializer[Any]):
    column = serializers.CharField()
    heading = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class ChangeSerializer(serializers.Serializer[Any]):
    table = serializers.CharField(source="table.key")
    row = serializers.CharField()
    name = serializers.CharField(source="label")
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField()
    differences = DifferenceSerializer(many=True)


class ChangesSerializer(serializers.Serializer[Any]):
    changes = ChangeSerializer(many=True)


class LayoutSerializer(serializers.Serializer[Any]):
    layout = serializers.JSONField(help_text="In the shape of the game's shipped boards.")


class BoardSerializer(LayoutSerializer):
    slug = serializers.CharField(read_only=True)
    name = serializers.CharField()
    public = serializers.BooleanField(write_only=True, default=False, help_text="Offer it to everyone. Admins only.")


class VerdictSerializer(serializers.Serializer[Any]):
    playable = serializers.BooleanField()
    detail = serializers.CharField(help_text="Why not, or empty.")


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


class EditSerializer(serializers.Serializer[Any]):
    edits = EditsField()
    seen = EditsField(required=False, help_text="Values as you last read them. If one has changed, the answer is 409.")
    reason = serializers.CharField(required=False, allow_blank=True, help_text="Kept in the history.")


class RevisionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    by = serializers.CharField(allow_null=True)
    reason = serializers.CharField()
    change = ChangeSerializer()


class WeaponSerializer(serializers.ModelSerializer[Weapon]):
    game = serializers.CharField(required=False, help_text="The first game with weapons, unless another is named.")

    class Meta:
        model = Weapon
        fields = ["slug", "game", *WEAPONS.columns]


class WeaponEditSerializer(WeaponSerializer):
    reason = serializers.CharField(required=False, help_text="Kept in the history.")

    class Meta(WeaponSerializer.Meta):
        fields = [*WeaponSerializer.Meta.fields, "reason"]


class WeaponIdentitySerializer(serializers.Serializer[Json]):
    """The parts of a body that are not cells of the table."""

    slug = serializers.CharField(max_length=50)
    reason = serializers.CharField(required=False, allow_blank=True)
    game = serializers.ChoiceField(games_with_gear(), default=games_with_gear()[0])
