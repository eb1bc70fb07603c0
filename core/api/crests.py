from typing import Any

from rest_framework import serializers

from core.crests.parts import CHOICES


class CrestSerializer(serializers.Serializer):
    """In a request, a part that is left out stays as it is."""

    url = serializers.CharField(read_only=True, help_text="The crest as an SVG picture.")
    description = serializers.CharField(read_only=True)

    def get_fields(self) -> dict[str, Any]:
        parts = {name: serializers.ChoiceField(list(keys), required=False) for name, keys in CHOICES.items()}
        return parts | super().get_fields()

    def to_internal_value(self, data: Any) -> Any:
        # Otherwise a misspelt part would be passed over in silence.
        if isinstance(data, dict) and data.keys() - self.fields.keys():
            raise serializers.ValidationError({"crest": [f"A crest has only these parts: {', '.join(CHOICES)}."]})
        return super().to_internal_value(data)
