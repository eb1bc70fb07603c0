"""Email that is waiting, and addresses that want none."""

from django.db import models
from django.utils import timezone

from accounts.models.users import User


class StoppedAddress(models.Model):
    """An address whose reader wants no notices by email, whichever account names it. Only its digest is kept."""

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
