"""What the two players have said."""

from django.db.models import QuerySet

from games.rules.basics import Json
from matches.models import ChatMessage, Seat


def messages_for(seat: Seat) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(match=seat.match_id).select_related("author")
    return messages.filter(author=seat.user_id) if seat.muted else messages


def describe_message(message: ChatMessage) -> Json:
    at = message.created_at.isoformat()
    return {"id": message.pk, "side": message.side, "author": str(message.author), "text": message.text, "at": at}
