from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.api.validation import id_field
from games.rules.registry import GAMES
from teams.models import Equipment, LedgerEntry, Team


class EquipmentSerializer(serializers.ModelSerializer):
    weapon = serializers.CharField(source="weapon.slug")
    name = serializers.CharField(source="weapon.name")

    class Meta:
        model = Equipment
        fields = ["id", "weapon", "name", "price_paid", "returnable"]


class TeamSerializer(serializers.ModelSerializer):
    owner = serializers.CharField(allow_null=True)
    shop_shut = serializers.BooleanField(source="at_stake")
    equipment = serializers.SerializerMethodField()

    class Meta:
        model = Team
        fields = [
            *("id", "name", "game", "roster", "owner", "computer"),
            *("money", "wins", "draws", "losses", "shop_shut", "equipment"),
        ]

    @extend_schema_field(EquipmentSerializer(many=True))
    def get_equipment(self, team: Team) -> Any:
        return EquipmentSerializer([item for item in team.equipment.all() if not item.returned_at], many=True).data


class LedgerEntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = LedgerEntry
        fields = ["id", "kind", "amount", "balance", "note", "created_at"]


class TeamNameSerializer(serializers.Serializer):
    name = serializers.CharField()


class NewTeamSerializer(TeamNameSerializer):
    game = serializers.ChoiceField(GAMES)
    roster = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class PurchaseSerializer(serializers.Serializer):
    weapon = serializers.CharField(required=False, help_text="A weapon's slug. Give this or `kit`.")
    kit = serializers.CharField(required=False)
    price = serializers.IntegerField(required=False, help_text="Refuse, with 409, unless it costs exactly this.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("weapon" in attrs) == ("kit" in attrs):
            raise serializers.ValidationError("Name one weapon or one kit.")
        return attrs


class ReturnSerializer(serializers.Serializer):
    equipment = id_field()


class TeamLoadoutSerializer(serializers.Serializer):
    loadout = serializers.ListField(
        child=serializers.ListField(child=id_field(), max_length=20),
        max_length=64,
        help_text="The equipment ids that each counter carries, in roster order.",
    )
