"""A status sheet for a game on a real board, and the log of all that was tapped on it."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.rules.basics import Side
from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from leagues.models import Fixture, Season
from teams.models import LONGEST_NAME, Team

LONGEST_NOTE = 300
LONGEST_KEY = 40


def new_code() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_hex(32)


class Sheet(models.Model):
    """Whether it is reported or counts is never stored. That is read from its fixture, and so follows every change."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    game = models.CharField(max_length=30)
    # A sheet with no league has an owner, two names and options of its own.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="sheets")
    blue_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    red_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    rosters = models.JSONField(default=dict, blank=True)
    # A league's sheet has these instead, and follows its season's options until play begins.
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    # An organiser can delete a fixture and take that back, which restores its id, and the game then goes on.
    fixture = models.ForeignKey(
        Fixture, models.DO_NOTHING, db_constraint=False, null=True, blank=True, related_name="sheets"
    )
    blue = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    red = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")

    options = models.JSONField(default=dict, blank=True)
    loadouts = models.JSONField(default=dict, blank=True, help_text="Each side's weapons, if chosen on the sheet.")
    # Copied in at the first step of play. It is null again if every step is undone.
    setup = models.JSONField(null=True, blank=True)
    rules_version = models.PositiveSmallIntegerField(default=1)
    state = models.TextField(blank=True)
    secret = models.CharField(max_length=64, default=new_secret)
    seq = models.PositiveIntegerField(default=0)
    # How the game ended, kept so that career totals need not open the rules.
    winner = models.CharField(max_length=10, blank=True)
    blue_kills = models.PositiveIntegerField(default=0)
    red_kills = models.PositiveIntegerField(default=0)
    pieces = models.JSONField(default=list, blank=True, help_text="Each counter's damage, kills and captures.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["fixture", "blue", "red"], name="one_sheet_per_pairing")]

    def __str__(self) -> str:
        return f"{self.name('blue')} v {self.name('red')}"

    def get_absolute_url(self) -> str:
        return reverse("tabletop:sheet", args=[self.code])

    @property
    def rulebook(self) -> Rulebook:
        return rulebook(self.game)

    def team(self, side: Side) -> Team | None:
        return self.blue if side == "blue" else self.red

    def name(self, side: Side) -> str:
        team = self.team(side)
        return team.name if team else getattr(self, f"{side}_name") or side.title()


class Tap(models.Model):
    """One line of a sheet's log. An undo adds a line and strikes one out, so nothing that was rolled is ever hidden."""

    class Kind(models.TextChoices):
        PLAY = "play"
        UNDO = "undo"
        GEAR = "gear"
        NOTE = "note"
        ERASE = "erase"

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="taps")
    seq = models.PositiveIntegerField()
    key = models.CharField(max_length=LONGEST_KEY, help_text="Chosen by the phone, so that a repeat counts once.")
    phone = models.CharField(max_length=LONGEST_KEY, blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=5, choices=Kind)
    action = models.JSONField()
    events = models.JSONField(default=list)
    struck = models.BooleanField(default=False, help_text="A step that was undone, or a note that was erased.")
    # For a step of play: what an undo goes back to, and what the step did.
    state_before = models.TextField(blank=True)
    dice = models.PositiveSmallIntegerField(default=0)
    occasion = models.CharField(max_length=100, blank=True, help_text="Which dice it rolled, if it rolled any.")
    passes_turn = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "seq"], name="one_tap_per_seq"),
            models.UniqueConstraint(fields=["sheet", "key"], name="one_tap_per_key"),
        ]

    def __str__(self) -> str:
        return " ".join(event["text"] for event in self.events)
