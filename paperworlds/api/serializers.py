from rest_framework import serializers


class AccountDeletionSerializer(serializers.Serializer):
    password = serializers.CharField(max_length=1000, trim_whitespace=False, default="", help_text="A guest has none.")
