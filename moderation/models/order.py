"""Reports, the log of what the site's owner did, and what a hidden thing looked like before.

A thing is named by its kind and id, and not by a foreign key, because these rows outlive it.
"""

from django.conf import settings
from django.db import models

LONGEST_REASON = 500


class Kind(models.TextChoices):
    LEAGUE = "league", "league"
    TEAM = "team", "team"
    BOARD = "board", "board"
    PLAYER = "player", "player"
    ANNOUNCEMENT = "announcement", "announcement"
    COMMENT = "comment", "comment"
    CHAT = "chat", "chat message"


MESSAGES = (Kind.ANNOUNCEMENT, Kind.COMMENT, Kind.CHAT)


class Act(models.TextChoices):
    HIDE = "hide"
    SHOW = "show"
    RENAME = "rename"
    CLEAR = "clear"
    REASSIGN = "reassign"
    DELETE = "delete"


class Complaint(models.Model):
    """What the Report button sends. In `leagues`, a report is a result that waits to be confirmed."""

    class Status(models.TextChoices):
        OPEN = "open", "Waiting"
        UPHELD = "upheld", "Acted on"
        DISMISSED = "dismissed", "Dismissed"

    kind = models.CharField(max_length=12, choices=Kind)
    thing = models.BigIntegerField()
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    accused = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(max_length=LONGEST_REASON, blank=True)
    # As they were when it was reported, so that a quick edit hides nothing. A message has `lines` instead.
    name = models.CharField(max_length=150, blank=True)
    words = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["kind", "thing"])]

    def __str__(self) -> str:
        return f"Report of a {self.get_kind_display()}"


class QuotedLine(models.Model):
    """A copy of a reported message, or of one that was said around it."""

    complaint = models.ForeignKey(Complaint, models.CASCADE, related_name="lines")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    message = models.BigIntegerField()
    text = models.TextField()
    said_at = models.DateTimeField()

    class Meta:
        ordering = ["message"]

    def __str__(self) -> str:
        return self.text


class LogLine(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Empty for a line about the whole site.
    kind = models.CharField(max_length=12, choices=Kind, blank=True)
    thing = models.BigIntegerField(null=True, blank=True)
    text = models.TextField()
    # A person whose name ends the text. It is kept apart so that it goes when their account does.
    about = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["kind", "thing"])]

    def __str__(self) -> str:
        return f"{self.text} {self.about}." if self.about else f"{self.text}."


class Word(models.Model):
    """What one player is told: that something of theirs was changed, or what came of their report."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="words")
    title = models.TextField()
    reason = models.TextField(blank=True)
    read = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title


class Original(models.Model):
    """The name and looks of a hidden team or board. Its own row has stand-ins, so no page can let them slip."""

    kind = models.CharField(max_length=12, choices=Kind)
    thing = models.BigIntegerField()
    fields = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "thing"], name="one_original_a_thing")]

    def __str__(self) -> str:
        return self.fields["name"]
