from typing import Any

from rest_framework import serializers

from accounts.models import Notice
from accounts.models.notices import LONGEST_URL
from accounts.queries.notices import EMAIL, PUSH, Choices


class CredentialsSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class TokenSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="Send it as `Authorization: Token …`.")


class ChoicesField(serializers.DictField):
    child = serializers.DictField(child=serializers.BooleanField())

    def to_internal_value(self, data: Any) -> Choices:
        choices: Choices = super().to_internal_value(data)
        if choices.keys() - Notice.Kind.values:
            raise serializers.ValidationError(f"The kinds of notice are {', '.join(Notice.Kind.values)}.")
        if any(ways.keys() - {EMAIL, PUSH} for ways in choices.values()):
            raise serializers.ValidationError(f"A notice goes by {EMAIL} or {PUSH}.")
        return choices


class NoticeSettingsSerializer(serializers.Serializer):
    email = serializers.EmailField(max_length=254, allow_blank=True, required=False)
    email_confirmed = serializers.BooleanField(read_only=True)
    email_turns = serializers.BooleanField(required=False, help_text="The same as `choices.turn.email`.")
    choices = ChoicesField(required=False, help_text='Such as `{"nudge": {"email": false, "push": true}}`.')
    push_key = serializers.CharField(read_only=True, help_text="The `applicationServerKey` to subscribe with.")


class ConfirmationSerializer(serializers.Serializer):
    key = serializers.CharField(max_length=300, help_text="The last part of the link in the email.")


class SubscriptionKeysSerializer(serializers.Serializer):
    p256dh = serializers.CharField(max_length=200)
    auth = serializers.CharField(max_length=200)


class SubscriptionSerializer(serializers.Serializer):
    endpoint = serializers.CharField(max_length=LONGEST_URL)
    keys = SubscriptionKeysSerializer()
    name = serializers.CharField(max_length=60, required=False)


class LastDeliverySerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    delivered = serializers.BooleanField()
    status = serializers.IntegerField(allow_null=True, help_text="The receiver's HTTP status, if it answered.")
    fault = serializers.CharField(help_text="What went wrong, as a sentence.")


class DeviceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    lapsed = serializers.BooleanField(help_text="Its browser has dropped the subscription, so it is sent nothing.")
    last_delivery = LastDeliverySerializer(allow_null=True)
