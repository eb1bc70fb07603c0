"""When the site backs itself up, and what came of each attempt."""

import secrets
from pathlib import Path

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

MOST_KEPT = 365


class BackupPlan(models.Model):
    """One row, or none until the owner first chooses. Whoever starts a backup holds its lock."""

    class Every(models.IntegerChoices):
        NEVER = 0, "Never"
        HOUR = 1, "Every hour"
        SIX_HOURS = 6, "Every six hours"
        DAY = 24, "Every day"
        WEEK = 168, "Every week"

    every_hours = models.PositiveSmallIntegerField(choices=Every, default=Every.NEVER)
    keep = models.PositiveSmallIntegerField(default=7, validators=[MinValueValidator(1), MaxValueValidator(MOST_KEPT)])
    asked = models.BooleanField(default=False, help_text="The owner wants one now, and no worker has yet begun it.")

    def __str__(self) -> str:
        return self.get_every_hours_display()


def new_token() -> str:
    return secrets.token_hex(4)


class Backup(models.Model):
    class Cause(models.TextChoices):
        SCHEDULE = "schedule", "On schedule"
        OWNER = "owner", "Asked for"
        COMMAND = "command", "By command"

    class State(models.TextChoices):
        RUNNING = "running"
        SAVED = "saved"
        FAILED = "failed"

    cause = models.CharField(max_length=10, choices=Cause)
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, help_text="When it ended, or was last seen to be running.")
    token = models.CharField(max_length=8, default=new_token, help_text="Keeps its files' names apart from any others.")
    path = models.TextField()
    # By these two the site knows that the file at `path` is still the one that it made.
    size = models.BigIntegerField(null=True, blank=True)
    modified_ns = models.BigIntegerField(null=True, blank=True)
    fault = models.TextField(blank=True, help_text="Why it failed, or why an older backup could not be deleted.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.path

    @property
    def file(self) -> Path:
        return Path(self.path)
