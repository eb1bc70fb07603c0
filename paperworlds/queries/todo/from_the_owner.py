"""Word from the site's owner, and for an owner the reports that wait."""

from collections.abc import Iterator

from django.db.models import Exists
from django.urls import reverse

from accounts.models import User
from moderation.access import site_owners
from moderation.queries.complaints import waiting
from paperworlds.queries.todo.item import Item, Press


def moderation_items(user: User) -> Iterator[Item]:
    if unread := list(user.words.filter(read=False)):
        page, (newest, *older) = reverse("moderation:words"), unread
        press = Press("Read them", page) if older else Press("Got it", page, {"newest": newest.pk})
        detail = f"And {len(older)} more" if older else ""
        yield Item("word_from_owner", newest.title, page, "", (press,), detail, comment=newest.reason)
    # The header's count is worked out from the user's id alone, so the database says whether they are an owner.
    if count := waiting().filter(Exists(site_owners().filter(pk=user.pk))).count():
        page = reverse("moderation:reports")
        title = "A player has sent a report" if count == 1 else f"{count:,} reports from players"
        yield Item("reports", title, page, "", (Press("Open the queue", page),))
