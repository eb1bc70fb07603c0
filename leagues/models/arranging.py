"""What two teams say to each other about their game, and what organisers say to everyone."""

from django.conf import settings
from django.db import models

from leagues.models.seasons import League, Season
from teams.models import Team

LONGEST_COMMENT = 1000
LONGEST_ANNOUNCEMENT = 2000


class Arrangement(models.Model):
    """The comments and times of one game.

    It belongs to two teams in a round, not to a fixture's row. So it is still there when the same two are paired again
    or replay a voided game, and a team that is later seated in their fixture sees nothing of it.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="arrangements")
    round_number = models.PositiveIntegerField(help_text="0 for the challenges of an open season.")
    # The team with the lower id is `one`, since colours may be swapped.
    one = models.ForeignKey(Team, models.CASCADE, related_name="+")
    other = models.ForeignKey(Team, models.CASCADE, related_name="+")
    revision = models.PositiveIntegerField(default=0)
    nudged_at = models.DateTimeField(null=True, blank=True)
    nudged_teams = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "round_number", "one", "other"], name="one_arrangement_a_game")
        ]

    def __str__(self) -> str:
        return f"{self.one} and {self.other}"

    @property
    def key(self) -> tuple[int, int, int, int]:
        return self.season_id, self.round_number, self.one_id, self.other_id


class Comment(models.Model):
    arrangement = models.ForeignKey(Arrangement, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="fixture_comments")
    text = models.TextField(max_length=LONGEST_COMMENT)
    hidden = models.BooleanField(default=False, db_default=False, help_text="By the site's owner.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class ProposedTime(models.Model):
    arrangement = models.ForeignKey(Arrangement, models.CASCADE, related_name="times")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+", help_text="The team that proposed it.")
    at = models.DateTimeField()
    accepted = models.BooleanField(default=False)

    class Meta:
        ordering = ["at"]
        constraints = [
            models.UniqueConstraint(fields=["arrangement"], condition=models.Q(accepted=True), name="one_agreed_time")
        ]

    def __str__(self) -> str:
        return self.at.isoformat()


class Announcement(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="announcements")
    text = models.TextField(max_length=LONGEST_ANNOUNCEMENT, help_text="Markdown.")
    pinned = models.BooleanField(default=True)
    hidden = models.BooleanField(default=False, db_default=False, help_text="By the site's owner.")
    unread_by = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="unread_announcements", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pinned", "-pk"]

    def __str__(self) -> str:
        return self.text
