from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from core.api.crests import CrestSerializer
from core.api.validation import id_field
from games.rules.registry import GAMES
from teams.models import Equipment, LedgerEntry, Team
from teams.queries.bans import banned_weapons
from teams.queries.identity import named_counters


class EquipmentSerializer(serializers.ModelSerializer):
    weapon = serializers.CharField(source="weapon.slug")
    name = serializers.CharField(source="weapon.name")
    returnable = serializers.SerializerMethodField()
    banned = serializers.SerializerMethodField(help_text="By the team's league.")

    class Meta:
        model = Equipment
        fields = ["id", "weapon", "name", "price_paid", "returnable", "banned"]

    def get_returnable(self, item: Equipment) -> bool:
        return item.returnable or self.get_banned(item)

    def get_banned(self, item: Equipment) -> bool:
        return item.weapon.slug in self.context["bans"]


class TeamSerializer(serializers.ModelSerializer):
    owner = serializers.CharField(allow_null=True)
    shop_shut = serializers.BooleanField(source="at_stake")
    equipment = serializers.SerializerMethodField()
    crest = CrestSerializer()

    class Meta:
        model = Team
        fields = [
            *("id", "name", "game", "roster", "owner", "computer"),
            *("money", "wins", "draws", "losses", "shop_shut", "equipment", "archived", "hidden"),
            *("crest", "motto", "counter_names"),
        ]

    @extend_schema_field(EquipmentSerializer(many=True))
    def get_equipment(self, team: Team) -> Any:
        owned = [item for item in team.equipment.all() if not item.returned_at]
        bans = banned_weapons(team) if owned else set()
        return EquipmentSerializer(owned, many=True, context={"bans": bans}).data


class LedgerEntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = LedgerEntry
        fields = ["id", "kind", "amount", "balance", "note", "created_at"]


class TeamArchivingSerializer(serializers.Serializer):
    archived = serializers.BooleanField(default=True, help_text="With false, it is brought back.")


class TeamNameSerializer(serializers.Serializer):
    name = serializers.CharField()


class NewTeamSerializer(TeamNameSerializer):
    game = serializers.ChoiceField(GAMES)
    roster = serializers.CharField(required=False, allow_blank=True, allow_null=True)


class IdentitySerializer(serializers.Serializer):
    """In a request, whatever is left out stays as it is."""

    crest = CrestSerializer(required=False)
    motto = serializers.CharField(required=False, allow_blank=True)
    counter_names = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="By each counter's key in `counters`. An empty name takes the player's own away.",
    )
    counters = serializers.SerializerMethodField(help_text="The printed name of each counter that may be named.")

    def get_counters(self, team: Team) -> dict[str, str]:
        return {counter.key: counter.name for counter, _ in named_counters(team)}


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
