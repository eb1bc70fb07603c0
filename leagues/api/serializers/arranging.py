"""Comments, proposed times, nudges and announcements, as the API takes and gives them."""

from typing import Any

from rest_framework.serializers import BooleanField, CharField, ModelSerializer, Serializer, SerializerMethodField

from core.markdown import to_html
from leagues.api.serializers.answers import SideSerializer
from leagues.api.serializers.bodies import DeadlineField
from leagues.models import Announcement, Comment, ProposedTime


class NewCommentSerializer(Serializer):
    text = CharField()


class CommentSerializer(ModelSerializer[Comment]):
    author = CharField(source="author.username")

    class Meta:
        model = Comment
        fields = ["id", "author", "text", "created_at"]


class NewTimeSerializer(Serializer):
    at = DeadlineField(help_text="With no offset, in the league's zone.")


class ProposedTimeSerializer(ModelSerializer[ProposedTime]):
    class Meta:
        model = ProposedTime
        fields = ["id", "team", "at", "accepted"]


class NudgedSerializer(Serializer[Any]):
    nudged = SideSerializer(many=True)


class NewAnnouncementSerializer(Serializer):
    text = CharField(help_text="Markdown. HTML stays text.")
    pinned = BooleanField(default=True)


class AnnouncementChangeSerializer(Serializer):
    text = CharField(required=False)
    pinned = BooleanField(required=False)


class AnnouncementSerializer(ModelSerializer[Announcement]):
    author = CharField(source="author.username")
    html = SerializerMethodField()

    class Meta:
        model = Announcement
        fields = ["id", "author", "text", "html", "pinned", "created_at"]

    def get_html(self, announcement: Announcement) -> str:
        return to_html(announcement.text)
