import uuid
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from rest_framework.authtoken.models import Token


class User(AbstractUser):
    class EmailStatus(models.TextChoices):
        # Given before the site confirmed addresses. It keeps its turn reminders and password resets.
        STORED = "stored"
        # It is sent nothing but the link that confirms it.
        UNCONFIRMED = "unconfirmed"
        CONFIRMED = "confirmed"

    is_guest = models.BooleanField(default=False, help_text="Playing without having signed up.")
    email_turns = models.BooleanField("email me when it is my turn", default=True)
    email_status = models.CharField(
        max_length=12, choices=EmailStatus, default=EmailStatus.STORED, db_default=EmailStatus.STORED
    )
    # Such as "nudge by push". Turn emails are not listed here, since they have `email_turns`.
    muted_notices = models.JSONField(default=list, db_default=[], blank=True)
    mail_pace = models.DateTimeField(null=True, blank=True, help_text="See `accounts.queries.pace`.")

    # Django's own mark of a new password. A stronger hash of the same password does not set it.
    _password: str | None
    _password_removed = False

    def save(self, **options: Any) -> None:
        """A new password ends the API token, since whoever knew the old one could have fetched the token with it."""
        if self._state.adding or (self._password is None and not self._password_removed):
            super().save(**options)
        else:
            with transaction.atomic():
                super().save(**options)
                Token.objects.filter(user=self).delete()
        self._password_removed = False

    def set_unusable_password(self) -> None:
        super().set_unusable_password()
        self._password_removed = True


class IdempotencyKey(models.Model):
    """The answer to a write, kept so that sending it again changes nothing more."""

    digest = models.CharField(max_length=64, unique=True)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest


class AdminLink(models.Model):
    """One row, which exists while the link that makes the first admin is unused."""

    nonce = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return "The first admin's link"
