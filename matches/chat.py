"""The two players' chat. Spectators never see it."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.rate_limits import limit
from accounts.refusals import Forbidden, Refusal
from games.rules.basics import Json
from matches.models import LONGEST_MESSAGE, ChatMessage, Seat
from matches.news import Said, publish


@transaction.atomic
def say(user: User, match_id: int, text: str) -> ChatMessage:
    seat = own_seat(user, match_id)
    text = " ".join(text.split())
    if not text or len(text) > LONGEST_MESSAGE or "\x00" in text:
        raise Refusal("bad_message", f"A message has 1 to {LONGEST_MESSAGE} characters of plain text.")
    limit("chat", user.pk)
    message = ChatMessage.objects.create(match_id=match_id, side=seat.side, author=user, text=text)
    listening = Seat.objects.filter(match=match_id, muted=False, user__isnull=False).values_list("user", flat=True)
    said = Said(match_id, [user.pk, *listening], describe_message(message))
    transaction.on_commit(lambda: publish([said]))
    return message


def messages_for(seat: Seat) -> QuerySet[ChatMessage]:
    messages = ChatMessage.objects.filter(match=seat.match_id).select_related("author")
    return messages.filter(author=seat.user_id) if seat.muted else messages


def mute(user: User, match_id: int, muted: bool) -> None:
    own_seat(user, match_id)
    Seat.objects.filter(match=match_id, user=user).update(muted=muted)


def own_seat(user: User, match_id: int) -> Seat:
    if seat := Seat.objects.filter(match=match_id, user=user).first():
        return seat
    raise Forbidden("not_a_player", "Only the players can use this match's chat.")


def describe_message(message: ChatMessage) -> Json:
    at = message.created_at.isoformat()
    return {"id": message.pk, "side": message.side, "author": str(message.author), "text": message.text, "at": at}
