"""What organisers say to a whole league."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Notice, User
from accounts.services.notices import notify, withdraw_notices
from core.caps import check_cap
from core.markdown import to_plain_text
from core.prose import clean_prose
from core.rate_limits import limit
from core.refusals import Conflict
from leagues.access import require_not_archived, require_organiser
from leagues.models import Announcement, Entry, League
from leagues.models.arranging import LONGEST_ANNOUNCEMENT
from leagues.services.locking import changing, reread
from matches.broadcast import announce_change

# They stand above the table, which must stay in sight.
MOST_PINNED = 3


def announce(user: User, league: League, text: str, *, pinned: bool = True) -> Announcement:
    require_organiser(user, league)
    text = clean_prose(text, "An announcement", LONGEST_ANNOUNCEMENT)
    with changing(league.season):
        require_not_archived(league)
        check_cap("announcements", league.announcements.all())
        if pinned:
            _require_room(league)
        limit("announce", league.pk)
        return publish(user, league, text, list(_audience(league).exclude(pk=user.pk)), pinned=pinned)


def publish(author: User, league: League, text: str, readers: list[User], *, pinned: bool) -> Announcement:
    """For a caller that is `changing` the league. Every member can read it, and `readers` are told of it."""
    announcement = league.announcements.create(author=author, text=text, pinned=pinned)
    announcement.unread_by.add(*readers)
    notify(
        readers,
        Notice.Kind.ANNOUNCEMENT,
        about=announcement.pk,
        title=f"An announcement in {league}",
        text=to_plain_text(text, site=settings.PUBLIC_URL),
        path=f"{reverse('leagues:announcements', args=[league.pk])}#announcement-{announcement.pk}",
    )
    return announcement


def amend(user: User, announcement: Announcement, *, text: str | None = None, pinned: bool | None = None) -> None:
    """Nobody is told again, but a notice that has not gone yet takes the new words."""
    league = announcement.league
    require_organiser(user, league)
    with changing(league.season):
        reread(announcement)
        if pinned and not announcement.pinned:
            _require_room(league)
        if pinned is not None:
            announcement.pinned = pinned
        if text is not None:
            announcement.text = clean_prose(text, "An announcement", LONGEST_ANNOUNCEMENT)
            unsent = Notice.objects.filter(kind=Notice.Kind.ANNOUNCEMENT, about=announcement.pk)
            unsent.update(text=to_plain_text(announcement.text, site=settings.PUBLIC_URL))
        announcement.save()


def delete_announcement(user: User, announcement: Announcement) -> None:
    require_organiser(user, announcement.league)
    with changing(announcement.league.season):
        withdraw_notices(Notice.Kind.ANNOUNCEMENT, announcement.pk)
        reread(announcement).delete()


def mark_read(user: User, announcements: Iterable[Announcement]) -> None:
    """They leave the user's list, and no notice of them is sent."""
    if read := list(user.unread_announcements.filter(pk__in=[each.pk for each in announcements])):
        user.unread_announcements.remove(*read)
        announce_change(f"player:{user.pk}")


def _require_room(league: League) -> None:
    if league.announcements.filter(pinned=True).count() >= MOST_PINNED:
        raise Conflict("too_many_pinned", f"A league may have {MOST_PINNED} announcements pinned. Unpin one first.")


def _audience(league: League) -> QuerySet[User]:
    """The organisers, and the players of the latest season with its reserves."""
    entries = league.season.entries.filter(status__in=[Entry.Status.ACTIVE, Entry.Status.PENDING])
    players = User.objects.filter(pk__in=entries.values("team__owner"))
    return players | User.objects.filter(pk__in=league.organisers.values("pk"))
