"""A league's webhooks, and what its players and webhooks have been told."""

import uuid
from collections.abc import Iterable

from django.db import models
from django.utils import timezone

from accounts.models import Receiver
from leagues.models.seasons import League, Season


class Told(models.Model):
    """What a season has already caused a notice or a post for. Taking an act back leaves it, so nothing is repeated."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="+")
    to_players = models.JSONField(default=list)
    to_webhooks = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Told of {self.season}"


def remembering(told: list[str], standing: Iterable[str]) -> list[str]:
    """`told` with the keys that stand now. A key is a subject, a colon and what was said of it.

    Whatever was said of the same subject before is forgotten, so a pairing that is changed back is told again.
    """
    keys = list(standing)
    subjects = {key.partition(":")[0] for key in keys}
    return [key for key in told if key.partition(":")[0] not in subjects] + keys


class Webhook(Receiver):
    class Format(models.TextChoices):
        DISCORD = "discord", "Discord"
        SLACK = "slack", "Slack"
        JSON = "json", "Signed JSON"

    league = models.ForeignKey(League, models.CASCADE, related_name="webhooks")
    format = models.CharField(max_length=10, choices=Format)
    secret = models.CharField(max_length=60, blank=True, help_text="It signs JSON.")
    site_url = models.TextField(
        help_text="Where its organiser reached the site, for links if it has no public address."
    )
    stopped = models.BooleanField(default=False, help_text="Its address is dead, so it is sent nothing but tests.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_format_display()


class WebhookPost(models.Model):
    """Something to post. It holds only ids, and is put into words when it is sent, from how things then stand."""

    class Event(models.TextChoices):
        RESULTS = "results"
        CORRECTIONS = "corrections"
        OVERDUE = "overdue"
        PAIRINGS = "pairings"
        CHAMPION = "champion"
        TEST = "test"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    season = models.ForeignKey(Season, models.CASCADE, related_name="+")
    event = models.CharField(max_length=12, choices=Event)
    about = models.JSONField(default=list, help_text="The ids of its results, fixtures or entries.")
    unlisted = models.PositiveIntegerField(default=0, help_text="How many more there were, too many to list.")
    key = models.UUIDField(default=uuid.uuid4, help_text="The same at every attempt, so that a repeat can be told.")
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.event
