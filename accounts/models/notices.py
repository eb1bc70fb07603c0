"""Notices that are waiting to be sent, and where they can go."""

from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from django.db import models
from django.utils import timezone

from accounts.models.mail import QueuedMail
from accounts.models.users import User

LONGEST_URL = 2000
# The address is dead, and Discord shuts out a site that goes on trying one.
GONE = (404, 410)


class Delivery(NamedTuple):
    at: datetime
    delivered: bool
    status: int | None
    fault: str


class Receiver(models.Model):
    """An address that the site posts to, one request at a time. See `accounts.services.courier`."""

    url = models.CharField(max_length=LONGEST_URL, help_text="A secret, since whoever has it can post there.")
    held_until = models.DateTimeField(
        default=timezone.now, help_text="A worker is posting to it, or it has asked the site to wait."
    )
    retry_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0, help_text="How many attempts in a row have failed.")
    last_tried_at = models.DateTimeField(null=True, blank=True)
    last_status = models.PositiveSmallIntegerField(null=True, blank=True)
    last_fault = models.CharField(max_length=200, blank=True, help_text="Empty if the last attempt was delivered.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @property
    def last_delivery(self) -> Delivery | None:
        if self.last_tried_at is None:
            return None
        return Delivery(self.last_tried_at, not self.last_fault, self.last_status, self.last_fault)


class Device(Receiver):
    """A browser's subscription to web push."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60)
    public_key = models.CharField(max_length=100)
    auth_secret = models.CharField(max_length=30)
    pace = models.DateTimeField(null=True, blank=True, help_text="See `accounts.queries.pace`.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["url"], name="one_device_per_url")]

    def __str__(self) -> str:
        return self.name

    @property
    def lapsed(self) -> bool:
        """Its browser has dropped the subscription. It gets nothing until that browser renews it."""
        return self.last_status in GONE

    @property
    def fingerprint(self) -> str:
        """By this a browser finds itself in the list of devices, without being told the others' addresses."""
        return sha256(self.url.encode()).hexdigest()


class Notice(models.Model):
    """Something to tell one person, by email or on one device. The row is deleted once it is delivered."""

    class Kind(models.TextChoices):
        TURN = "turn", "Your turn"
        MATCH_START = "match_start", "A match starting"
        CHALLENGE = "challenge", "A challenge"
        PAIRING = "pairing", "A new pairing"
        ARRANGING = "arranging", "A comment or a proposed time"
        DEADLINE = "deadline", "A deadline near"
        CONFIRM_RESULT = "confirm_result", "A result to confirm"
        NUDGE = "nudge", "A nudge"
        ANNOUNCEMENT = "announcement", "An announcement"
        MODERATION = "moderation", "Word from the site’s owner"

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    # With no device it goes by email, and `mail` is the email that is to carry it.
    device = models.ForeignKey(Device, models.CASCADE, null=True, blank=True, related_name="notices")
    mail = models.ForeignKey(QueuedMail, models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind, blank=True, help_text="Empty for a test.")
    about = models.BigIntegerField(help_text="The id of the seat, fixture or other thing that it is about.")
    title = models.TextField()
    text = models.TextField(blank=True)
    path = models.TextField(help_text="The page where its reader can act on it.")
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["kind", "about"])]

    def __str__(self) -> str:
        return self.title


class PushKey(models.Model):
    """One row, with the VAPID key that signs every push. It is here so that all workers and backups have it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The key for web push"
