import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(default=False, help_text="Playing without having signed up.")
    email_turns = models.BooleanField("email me when it is my turn", default=True)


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
