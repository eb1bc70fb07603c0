"""A campaign is a team in a closed circuit of its own. Its place on the ladder derives from that circuit's matches."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from teams.models import Circuit, Team


class Campaign(models.Model):
    # It belongs to the team's owner, so it follows a guest who signs in.
    team = models.OneToOneField(Team, models.CASCADE, related_name="campaign")
    played_at = models.DateTimeField(default=timezone.now, help_text="When it, or its latest bout, was started.")

    class Meta:
        ordering = ["-played_at", "-pk"]

    def __str__(self) -> str:
        return f"Campaign of {self.team}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:detail", args=[self.pk])

    @property
    def circuit(self) -> Circuit:
        assert self.team.circuit
        return self.team.circuit
