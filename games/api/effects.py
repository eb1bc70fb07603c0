"""The effects that weapons and gear can have."""

from typing import Any

from rest_framework import generics, serializers

from games.tables.effects_input import effects_on_offer


class EffectNumberSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    least = serializers.IntegerField()
    most = serializers.IntegerField()
    usual = serializers.IntegerField(help_text="What an editor starts from.")


class WeaponEffectSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    rule = serializers.CharField()
    fits = serializers.ListField(child=serializers.CharField(), help_text="The kinds that can have it.")
    numbers = EffectNumberSerializer(many=True, help_text="In the order in which they follow its key.")
    example = serializers.CharField(help_text="As it is written in a weapon's `effects`.")


class EffectsView(generics.ListAPIView[Any]):
    """Every effect, in the order in which they apply."""

    serializer_class = WeaponEffectSerializer

    def get_queryset(self) -> Any:
        return effects_on_offer()
