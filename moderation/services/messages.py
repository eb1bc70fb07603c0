"""What the site's owner can do to chat, a comment or an announcement. `acts.moderate` checks who is asking."""

from django.db import transaction
from django.db.models import F

from accounts.models import Notice
from accounts.services.notices import withdraw_notices
from leagues.models import Announcement, Arrangement, Comment
from leagues.services.locking import lock_league
from matches.broadcast import Said, announce_change, publish
from matches.models import ChatMessage

Message = Announcement | Comment | ChatMessage


def lock(message: Message) -> None:
    if isinstance(message, Announcement):
        lock_league(message.league)
    elif isinstance(message, Comment):
        list(Arrangement.objects.select_for_update(no_key=True).filter(pk=message.arrangement_id).values("pk"))
    else:
        list(ChatMessage.objects.select_for_update().filter(pk=message.pk).values("pk"))


def hide(message: Message) -> None:
    message.hidden = True
    if isinstance(message, Announcement):
        message.pinned = False
        message.unread_by.clear()
    message.save()
    _tell_pages(message)


def show(message: Message) -> None:
    message.hidden = False
    message.save()
    _tell_pages(message)


def delete(message: Message) -> None:
    _tell_pages(message)
    message.delete()


def _tell_pages(message: Message) -> None:
    """Open pages follow, and a notice that would carry the words is not sent."""
    if isinstance(message, ChatMessage):
        players = [seat.user_id for seat in message.match.seats.all() if seat.user_id]
        news = Said(message.match_id, players, None)
        transaction.on_commit(lambda: publish([news]))
    elif isinstance(message, Comment):
        Arrangement.objects.filter(pk=message.arrangement_id).update(revision=F("revision") + 1)
        Notice.objects.filter(kind=Notice.Kind.ARRANGING, text=message.text).delete()
        announce_change(f"season:{message.arrangement.season_id}")
    else:
        message.league.seasons.update(revision=F("revision") + 1)
        withdraw_notices(Notice.Kind.ANNOUNCEMENT, message.pk)
        announce_change(f"season:{message.league.season.pk}")
