"""What a club night adds to a league. Its teams, rounds and results are the league's own."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from leagues.models import Fixture, League, Season, new_key
from teams.models import Team


class ClaimLink(models.Model):
    """The secret that hands a paper team to a player. Revoking it deletes the row."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="claim_link")
    token = models.CharField(max_length=32, unique=True, default=new_key)
    # A used link is kept, so that opening it again can say what became of it.
    used_in = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"The claim link of {self.team}"

    def get_absolute_url(self) -> str:
        return reverse("events:claim", args=[self.token])

    @property
    def used(self) -> bool:
        return self.used_in_id is not None


class Event(models.Model):
    """Marks a league as one that is played in a day. Each of its seasons is one such day."""

    league = models.OneToOneField(League, models.CASCADE, related_name="event")
    round_minutes = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.league.name

    def get_absolute_url(self) -> str:
        return reverse("events:event", args=[self.league_id])


class Attendance(models.Model):
    """A team has checked in or, if it is not `here`, was left out at the start and may still come.

    It names the team and not its entry, so that it outlasts a removal that is taken back.
    """

    season = models.ForeignKey(Season, models.CASCADE, related_name="attendance")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    here = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "team"], name="one_attendance_per_team")]

    def __str__(self) -> str:
        return f"{self.team} is {'here' if self.here else 'not here'}"


class RoundClock(models.Model):
    """A round's countdown. It hangs on the round's first fixture, so a round that is paired afresh has none."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="round_clock")
    ends_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"The clock of {self.fixture.round}"

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def seconds_left(self) -> int:
        """Negative once time is up."""
        return round((self.ends_at - (self.paused_at or timezone.now())) / timedelta(seconds=1))
