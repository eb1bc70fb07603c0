"""Saving a notice together with whatever caused it. Jobs deliver it afterwards."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Device, Notice, User
from accounts.queries.notices import EMAIL, PUSH, Choices, choice_name, choices_of, gets_email, has_chosen, still_stands


def notify(
    users: Iterable[User],
    kind: Notice.Kind,
    *,
    about: int,
    title: str,
    text: str = "",
    path: str,
    email_delay: timedelta = timedelta(0),
) -> None:
    """Call this in the transaction of whatever caused the notice. Each user gets it in the ways that they chose.

    `about` is the id of its subject. It replaces any unsent notice to these users with the same `kind` and `about`.
    `title` and `text` are plain text, and `path` is the page on this site where the reader can act.
    """
    readers = {user.pk: user for user in users if user.is_active}
    due_at = timezone.now() + timedelta(seconds=settings.NOTICE_WAIT_SECONDS)
    wording = {"kind": kind, "about": about, "title": " ".join(title.split()), "text": text, "path": path}
    devices = Device.objects.filter(user__in=[pk for pk, user in readers.items() if has_chosen(user, kind, PUSH)])
    by_push = [Notice(user_id=device.user_id, device=device, due_at=due_at, **wording) for device in devices]
    by_email = [
        Notice(user=user, due_at=due_at + email_delay, **wording) for user in readers.values() if gets_email(user, kind)
    ]
    if by_push or by_email:
        with transaction.atomic():
            Notice.objects.filter(user__in=readers, kind=kind, about=about).delete()
            Notice.objects.bulk_create(by_push + by_email)


def withdraw_notices(kind: Notice.Kind, about: int) -> None:
    """Drop those that have not been sent yet."""
    Notice.objects.filter(kind=kind, about=about).delete()


def sift(notices: QuerySet[Notice]) -> list[Notice]:
    """Drop those that are no longer worth sending, and give the rest."""
    found = list(notices.select_related("user"))
    standing = [notice for notice in found if still_stands(notice)]
    if len(standing) < len(found):
        Notice.objects.filter(pk__in=[notice.pk for notice in found if notice not in standing]).delete()
    return standing


@transaction.atomic
def save_choices(user: User, changes: Choices) -> None:
    """What `changes` does not name stays as it is."""
    user.refresh_from_db(fields=["email_turns", "muted_notices"], from_queryset=User.objects.select_for_update())
    choices = {kind: ways | changes.get(kind, {}) for kind, ways in choices_of(user).items()}
    user.email_turns = choices[Notice.Kind.TURN].pop(EMAIL)
    user.muted_notices = [
        choice_name(kind, way) for kind, ways in choices.items() for way, wanted in ways.items() if not wanted
    ]
    user.save(update_fields=["email_turns", "muted_notices"])


def forget_notices(user: User) -> None:
    """For an account that is being deleted. The caller saves `user`."""
    user.notices.all().delete()
    user.devices.all().delete()
    user.muted_notices, user.mail_pace, user.email_status = [], None, User.EmailStatus.STORED
