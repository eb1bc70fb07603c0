"""Playing without signing up. A guest is a user with no password, known only by their cookie."""

import secrets
from contextlib import suppress

from django.apps import apps
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.rate_limits import address, limit

# Each model and field through which a guest can own something. They go by label, because those apps import this one.
BELONGINGS = (
    ("accounts.QueuedMail", "user"),
    ("accounts.Device", "user"),
    ("accounts.Notice", "user"),
    ("games.Board", "owner"),
    ("teams.Team", "owner"),
    ("matches.Seat", "user"),
    ("matches.ChatMessage", "author"),
    ("matches.Match", "invited"),
    ("tabletop.Sheet", "owner"),
    ("tabletop.Tap", "user"),
    ("matches.Block", "blocker"),
    ("matches.Block", "blocked"),
    ("leagues.Comment", "author"),
    ("leagues.LogEntry", "by"),
    ("leagues.LogEntry", "about"),
    ("leagues.League_removed_players", "user"),
    ("leagues.Announcement", "author"),
    ("leagues.Announcement_unread_by", "user"),
    ("moderation.Complaint", "reporter"),
    ("moderation.Complaint", "accused"),
    ("moderation.QuotedLine", "author"),
    ("moderation.LogLine", "about"),
    ("moderation.Word", "user"),
)


def player_for(request: HttpRequest) -> User:
    """Whoever is signed in, or else a new guest. With guests off, the services refuse what an old guest may not do."""
    if request.user.is_authenticated:
        return request.user
    require_guests_allowed(request.user)
    limit("guest", address(request))
    guest = _new_guest()
    login(request, guest)
    return guest


def guest_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated and request.user.is_guest else None


@transaction.atomic
def absorb(guest: User, user: User) -> None:
    """Give `user` everything that was the guest's, in every app, and close the guest's account."""
    for label, field in BELONGINGS:
        _hand_over(label, field, guest, user)
    guest.is_active = False
    guest.save(update_fields=["is_active"])


def _hand_over(label: str, field: str, guest: User, user: User) -> None:
    rows = apps.get_model(label)._base_manager
    for pk in rows.filter(**{field: guest}).values_list("pk", flat=True):
        # Where the account already has such a row, it keeps its own.
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{field: user})


def _new_guest() -> User:
    digits = 4
    while True:
        # Nobody can sign up with a space in their name, so this takes no name that a player might want.
        name = f"Guest {secrets.randbelow(10**digits):0{digits}}"
        guest, new = User.objects.get_or_create(
            username=name, defaults={"is_guest": True, "password": make_password(None)}
        )
        if new:
            return guest
        digits += 1
