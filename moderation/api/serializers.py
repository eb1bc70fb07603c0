from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, ChoiceField, DateTimeField, IntegerField, ListField

from accounts.models import Invitation, SiteSettings
from moderation.models import Act, Complaint, Kind, LogLine, QuotedLine, Word
from moderation.services.site import MOST_DAYS, MOST_PLACES, USUAL_DAYS


class SiteSerializer(serializers.ModelSerializer[SiteSettings]):
    logo = CharField(source="logo_url", read_only=True, allow_null=True)

    class Meta:
        model = SiteSettings
        fields = ["name", "logo", "welcome", "contact", "privacy", "signup", "league_links_admit", "guests"]


class NewSiteInvitationSerializer(serializers.Serializer[Any]):
    note = CharField(default="", allow_blank=True, help_text="Whom it is for.")
    places = IntegerField(default=1, min_value=1, max_value=MOST_PLACES)
    days = IntegerField(default=USUAL_DAYS, min_value=1, max_value=MOST_DAYS)


class SiteInvitationSerializer(serializers.ModelSerializer[Invitation]):
    url = CharField(source="get_absolute_url")

    class Meta:
        model = Invitation
        fields = ["id", "key", "url", "note", "places", "used", "expires_at"]


class NewComplaintSerializer(serializers.Serializer[Any]):
    kind = ChoiceField(Kind.values)
    id = CharField(max_length=200, help_text="Its id. For a board give its slug, and for a player their username.")
    reason = CharField(default="", allow_blank=True)
    invitation = CharField(default="", allow_blank=True, help_text="For a private league that you are only invited to.")


class SentComplaintSerializer(serializers.ModelSerializer[Complaint]):
    class Meta:
        model = Complaint
        fields = ["id", "kind", "reason", "status", "created_at"]


class QuotedLineSerializer(serializers.ModelSerializer[QuotedLine]):
    author = CharField()

    class Meta:
        model = QuotedLine
        fields = ["message", "author", "text", "said_at"]


class ComplaintSerializer(serializers.ModelSerializer[Complaint]):
    reporter = CharField(allow_null=True)
    accused = CharField(allow_null=True)
    lines = QuotedLineSerializer(many=True, help_text="A reported message, with what was said around it.")

    class Meta:
        model = Complaint
        fields = [*SentComplaintSerializer.Meta.fields, "thing", "reporter", "accused", "name", "words", "lines"]


class ThingSearchSerializer(serializers.Serializer[Any]):
    q = CharField(default="", allow_blank=True, help_text="Part of its name or words, or its maker's username.")
    hidden = BooleanField(default=False, help_text="Only those that are hidden.")


class ThingSerializer(serializers.Serializer[Any]):
    kind = ChoiceField(Kind.values)
    id = IntegerField()
    name = CharField(help_text="Its real name, also while it is hidden. A message has none.")
    words = CharField()
    makers = ListField(child=CharField())
    hidden = BooleanField()
    made_at = DateTimeField()
    acts = ListField(child=ChoiceField(Act.values), help_text="What can be done to it now.")


class ModerationSerializer(serializers.Serializer[Any]):
    act = ChoiceField(Act.values)
    name = CharField(default="", allow_blank=True, help_text="For `rename`.")
    username = CharField(default="", allow_blank=True, help_text="For `reassign`.")
    reason = CharField(default="", allow_blank=True, help_text="Its makers are told this.")


class SiteLogSerializer(serializers.ModelSerializer[LogLine]):
    by = CharField(allow_null=True)
    text = CharField(source="__str__")

    class Meta:
        model = LogLine
        fields = ["id", "by", "kind", "thing", "text", "reason", "created_at"]


class WordSerializer(serializers.ModelSerializer[Word]):
    class Meta:
        model = Word
        fields = ["id", "title", "reason", "read", "created_at"]
