import uuid
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.utils import timezone
from rest_framework.authtoken.models import Token


class User(AbstractUser):
    is_guest = models.BooleanField(default=False, help_text="Playing without having signed up.")
    email_turns = models.BooleanField("email me when it is my turn", default=True)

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


class StoppedAddress(models.Model):
    """An address whose reader wants no turn emails, whichever account names it. Only its digest is kept."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.digest


class QueuedMail(models.Model):
    """An email that the mail server has not yet taken. The row is deleted once it has."""

    user = models.ForeignKey(User, models.CASCADE, related_name="queued_mail")
    address = models.EmailField(help_text="The email is dropped if this is no longer the user's address.")
    subject = models.TextField()
    body = models.TextField()
    topic = models.CharField(max_length=100, help_text="A newer email to this user on the same topic replaces it.")
    stoppable = models.BooleanField(help_text="It obeys the link that stops emails.")
    message_id = models.TextField(help_text="The same at every attempt, so that a mailbox can tell a repeat.")
    attempts = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.subject
