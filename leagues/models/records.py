"""What a league keeps of its organisers' doings."""

from django.conf import settings
from django.db import models

from leagues.models.seasons import Entry, League, Season
from teams.models import Result


class PointsAdjustment(models.Model):
    """Points that an organiser awarded to an entry or, if negative, deducted from it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="adjustments")
    hundredths = models.IntegerField()
    reason = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        size = abs(self.points)
        return f"{size:g} {'point' if size == 1 else 'points'} {'deducted' if self.hundredths < 0 else 'awarded'}"

    @property
    def points(self) -> float:
        return self.hundredths / 100 if self.hundredths % 100 else self.hundredths // 100


class LogEntry(models.Model):
    season = models.ForeignKey(Season, models.PROTECT, related_name="log")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    automatic = models.BooleanField(default=False)
    text = models.TextField()
    # A person whose name ends the text. It is kept apart so that it goes when their account does.
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return f"{self.text.removesuffix('.')}: {self.about}." if self.about else self.text


class Act(models.Model):
    """Something that an organiser did, with all that is needed to take it back. See `leagues.services.journal`."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="acts")
    line = models.OneToOneField(LogEntry, models.CASCADE, related_name="act")
    record = models.JSONField()
    results = models.ManyToManyField(Result, related_name="+", help_text="The results that it recorded.")
    # Not a foreign key, because a withdrawal may delete the entry.
    withdrawn_entry = models.BigIntegerField(null=True, blank=True)
    taken_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.line.text


class ImportedSheet(models.Model):
    """A sheet of results that a league has taken, kept so that it cannot be counted twice."""

    league = models.ForeignKey(League, models.PROTECT, related_name="imported_sheets")
    fingerprint = models.CharField(max_length=64)
    rows = models.PositiveIntegerField()
    results = models.ManyToManyField(Result, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.rows} rows for {self.league}"
