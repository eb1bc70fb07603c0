"""The two players' chat. Spectators never see it."""

from django.db import transaction

from accounts.models import User
from core.caps import check_cap
from core.rate_limits import limit
from core.refusals import Refusal
from matches.access import own_seat
from matches.broadcast import Said, publish
from matches.models import LONGEST_MESSAGE, ChatMessage, Seat
from matches.queries.blocks import blockers_of
from matches.queries.chat import describe_message
from matches.services.blocks import require_not_blocking


@transaction.atomic
def say(user: User, match_id: int, text: str) -> ChatMessage:
    seat = own_seat(user, match_id)
    text = " ".join(text.split())
    if not text or len(text) > LONGEST_MESSAGE or "\x00" in text:
        raise Refusal("bad_message", f"A message has 1 to {LONGEST_MESSAGE} characters of plain text.")
    opponent = Seat.objects.filter(match=match_id).exclude(user=user).values_list("user", flat=True).first()
    require_not_blocking(user, opponent)
    limit("chat", user.pk)
    check_cap("messages", ChatMessage.objects.filter(match=match_id, author=user))
    message = ChatMessage.objects.create(match_id=match_id, side=seat.side, author=user, text=text)
    # To a blocked player it looks as it does when they are muted: only they see what they wrote.
    unmuted = Seat.objects.filter(match=match_id, muted=False, user__isnull=False)
    listening = unmuted.exclude(user__in=blockers_of(user)).values_list("user", flat=True)
    said = Said(match_id, [user.pk, *listening], describe_message(message))
    transaction.on_commit(lambda: publish([said]))
    return message


def mute(user: User, match_id: int, muted: bool) -> None:
    own_seat(user, match_id)
    Seat.objects.filter(match=match_id, user=user).update(muted=muted)
