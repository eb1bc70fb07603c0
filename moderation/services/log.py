"""The owner's log, and telling players what was done."""

from collections.abc import Iterable

from django.urls import reverse

from accounts.models import Notice, User
from accounts.services.notices import notify
from core.prose import clean_prose
from matches.broadcast import announce_change
from moderation.models import LONGEST_REASON, LogLine, Word


def clean_reason(reason: str) -> str:
    return clean_prose(reason, "The reason", LONGEST_REASON) if reason.strip() else ""


def log(by: User, text: str) -> None:
    """For what concerns the whole site."""
    LogLine.objects.create(by=by, text=text)


def tell(users: Iterable[User], title: str, reason: str = "") -> None:
    """It waits on their front page, and also goes wherever they get notices."""
    for user in set(users):
        word = Word.objects.create(user=user, title=title, reason=reason)
        path = reverse("moderation:words")
        notify([user], Notice.Kind.MODERATION, about=word.pk, title=title, text=reason, path=path)
        announce_change(f"player:{user.pk}")


def mark_read(user: User, newest: int) -> None:
    """Any that came after the page was drawn stay unread."""
    user.words.filter(pk__lte=newest, read=False).update(read=True)
    announce_change(f"player:{user.pk}")
