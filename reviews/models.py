"""A review holds no names and belongs to nobody. It goes when its match does."""

import msgspec
from django.db import models

from matches.models import Match
from reviews.maths.findings import Findings


class Review(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        WORKING = "working"
        READY = "ready"
        FAILED = "failed"

    UNDER_WAY = (Status.WAITING, Status.WORKING)

    match = models.OneToOneField(Match, models.CASCADE, related_name="review")
    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    findings = models.TextField(blank=True)
    claim = models.CharField(max_length=32, blank=True, help_text="Changes whenever a worker takes the review up.")
    heard_at = models.DateTimeField(null=True, blank=True, help_text="When that worker last reported.")
    setbacks = models.PositiveSmallIntegerField(default=0, help_text="How often its process has ended early.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Review of match {self.match_id}"

    def read_findings(self) -> Findings:
        return msgspec.json.decode(self.findings, type=Findings)
