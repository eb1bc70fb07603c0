from rest_framework import serializers


class AccountDeletionSerializer(serializers.Serializer):
    password = serializers.CharField(max_length=1000, trim_whitespace=False, default="", help_text="A guest has none.")
    allow_no_admin = serializers.BooleanField(
        default=True, help_text="With false, the site's only admin is refused with `only_admin`."
    )
