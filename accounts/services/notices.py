"""Saving a notice together with whatever caused it. Jobs deliver it afterwards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Notice, User
from accounts.queries.notices import (
    EMAIL,
    PUSH,
    Choices,
    choice_name,
    choices_of,
    gets_email,
    has_chosen,
    still_stands,
    working_devices,
)


class Draft(NamedTuple):
    """A notice for one user, before their choices say how it goes."""

    user: User
    kind: Notice.Kind
    # The id of its subject. It replaces any unsent notice to this user with the same `kind` and `about`.
    about: int
    # Plain text.
    title: str
    text: str
    # The page on this site where the reader can act.
    path: str
    email_delay: timedelta = timedelta(0)
    push_delay: timedelta = timedelta(0)


def notify(users: Iterable[User], kind: Notice.Kind, *, about: int, title: str, text: str = "", path: str) -> None:
    """Call this in the transaction of whatever caused the notice. Each user gets it in the ways that they chose."""
    save_drafts([Draft(user, kind, about, title, text, path) for user in users])


def save_drafts(drafts: Iterable[Draft]) -> None:
    """As `notify`, for notices that differ. It takes the same few queries however many there are."""
    latest = {(draft.user.pk, draft.kind.value, draft.about): draft for draft in drafts if draft.user.is_active}
    users = {user for user, _, _ in latest}
    devices = defaultdict(list)
    for user, device in working_devices().filter(user__in=users).values_list("user", "pk"):
        devices[user].append(device)
    notices = [notice for draft in latest.values() for notice in _as_chosen(draft, devices[draft.user.pk])]
    if notices:
        with transaction.atomic():
            unsent = Notice.objects.filter(user__in=users).values_list("user", "kind", "about", "pk")
            Notice.objects.filter(pk__in=[row[3] for row in unsent if row[:3] in latest]).delete()
            Notice.objects.bulk_create(notices)


def _as_chosen(draft: Draft, devices: list[int]) -> Iterator[Notice]:
    due_at = timezone.now() + timedelta(seconds=settings.NOTICE_WAIT_SECONDS)
    title = " ".join(draft.title.split())
    make = partial(
        Notice, user=draft.user, kind=draft.kind, about=draft.about, title=title, text=draft.text, path=draft.path
    )
    if has_chosen(draft.user, draft.kind, PUSH):
        for device in devices:
            yield make(device_id=device, due_at=due_at + draft.push_delay)
    if gets_email(draft.user, draft.kind):
        yield make(due_at=due_at + draft.email_delay)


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
    user.refresh_from_db(
        fields=["email_turns", "muted_notices"], from_queryset=User.objects.select_for_update(no_key=True)
    )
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
