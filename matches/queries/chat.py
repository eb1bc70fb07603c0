"""What the two players have said."""

from django.db.models import QuerySet

from games.rules.basics import Json
from matches.models import ChatMessage, Seat
from matches.queries.blocks import blocked_by


def messages_for(seat: Seat) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(match=seat.match_id, hidden=False).select_related("author")
    if seat.muted:
        return messages.filter(author=seat.user_id)
    return messages.exclude(author__in=blocked_by(seat.user_id))


def describe_message(message: ChatMessage) -> Json:
    at = message.created_at.isoformat()
    return {"id": message.pk, "side": message.side, "author": str(message.author), "text": message.text, "at": at}
