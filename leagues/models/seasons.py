"""A league, its seasons and the teams entered in each."""

import secrets
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import dateformat

from core.crests.design import LONGEST_CODE, Crest, default_crest, read_crest
from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from leagues.maths.standings import FORMULA
from teams.models import LONGEST_NAME, Circuit, Team


def new_key() -> str:
    return secrets.token_urlsafe(16)


def default_points() -> list[float]:
    return [3, 1, 0]


def default_tiebreaks() -> list[str]:
    return ["head_to_head", "sonneborn_berger", "wins"]


class League(models.Model):
    name = models.CharField(max_length=80)
    game = models.CharField(max_length=30)
    description = models.TextField(max_length=2000, blank=True)
    crest_code = models.CharField(
        max_length=LONGEST_CODE, blank=True, default="", db_default="", help_text="Empty for the default crest."
    )
    public = models.BooleanField(default=True)
    approve_entries = models.BooleanField(default=False)
    fresh_teams_only = models.BooleanField(default=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organised_leagues")
    # Players whose team an organiser took out. A private league is closed to them until they are invited again.
    removed_players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    invitation = models.CharField(max_length=32, unique=True, default=new_key)
    # A calendar program cannot sign in, so the feed has a secret address of its own.
    feed_key = models.CharField(max_length=32, unique=True, default=new_key)
    hidden = models.BooleanField(default=False, db_default=False, help_text="The site's owner closed it to outsiders.")
    archived = models.BooleanField(default=False, db_default=False, help_text="It is in no list, and cannot change.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:detail", args=[self.pk])

    @property
    def open_to_all(self) -> bool:
        """Whether a stranger may read it. `public` is only what its organisers chose."""
        return self.public and not self.hidden

    @property
    def rulebook(self) -> Rulebook:
        return rulebook(self.game)

    @property
    def crest(self) -> Crest:
        # Counted backwards, so that a league's default is not that of the team with its number.
        return read_crest(self.crest_code) or default_crest(-(self.pk or 0))

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def shown_announcements(self) -> "models.QuerySet[Any]":
        return self.announcements.filter(hidden=False)

    def local_time(self, moment: datetime) -> str:
        return f"{dateformat.format(moment.astimezone(self.zone), 'D j M Y, H:i')} {self.time_zone}"

    @property
    def season(self) -> "Season":
        """The latest season."""
        return self.seasons.select_related("circuit").latest("number")


class Season(models.Model):
    class Format(models.TextChoices):
        OPEN = "open", "Open"
        ROUND_ROBIN = "round_robin", "Round robin"
        DOUBLE_ROUND_ROBIN = "double_round_robin", "Double round robin"
        SWISS = "swiss", "Swiss"
        KNOCKOUT = "knockout", "Knockout"

    class Stage(models.TextChoices):
        ENTRIES = "entries", "Taking entries"
        TABLE = "table", "Under way"
        KNOCKOUT = "knockout", "Knockout stage"
        FINISHED = "finished", "Finished"

    class AtDeadline(models.TextChoices):
        FLAG = "flag", "Mark them overdue and leave them to the organiser"
        FORFEIT = "forfeit", "A player who never turned up forfeits"

    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    number = models.PositiveIntegerField()
    circuit = models.OneToOneField(Circuit, models.PROTECT, related_name="season")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.TABLE)
    format = models.CharField(max_length=20, choices=Format, default=Format.OPEN)
    points = models.JSONField(default=default_points)
    tiebreaks = models.JSONField(default=default_tiebreaks)
    swiss_rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    playoff_teams = models.PositiveSmallIntegerField(default=0)
    options = models.JSONField(default=dict)
    clock = models.JSONField(default=dict)
    days_per_round = models.PositiveSmallIntegerField(default=7)
    at_deadline = models.CharField(max_length=10, choices=AtDeadline, default=AtDeadline.FLAG)
    review_pairings = models.BooleanField(default=False, help_text="Swiss pairings wait for an organiser.")
    formula = models.PositiveSmallIntegerField(default=FORMULA, help_text="The version of the table's arithmetic.")
    table_closed = models.BooleanField(default=False, help_text="An organiser ended the table, played out or not.")
    revision = models.PositiveIntegerField(default=0, help_text="Raised by every change, so that pages can poll.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_season_per_number")]

    def __str__(self) -> str:
        return f"Season {self.number}"

    @property
    def finished(self) -> bool:
        return self.stage == self.Stage.FINISHED

    @property
    def takes_entries(self) -> bool:
        """Formats with no fixed list of fixtures also take latecomers."""
        late = self.stage == self.Stage.TABLE and self.format in (self.Format.OPEN, self.Format.SWISS)
        return late or self.stage == self.Stage.ENTRIES

    @property
    def unscheduled(self) -> bool:
        """Whether a result may be between any two entrants, there being no fixtures to fit it to."""
        return self.stage == self.Stage.ENTRIES or (self.stage == self.Stage.TABLE and self.format == self.Format.OPEN)

    def entrants(self) -> "models.QuerySet[Entry]":
        """The teams that are playing, in seed order."""
        return self.entries.filter(status=Entry.Status.ACTIVE).select_related("team")


class Entry(models.Model):
    """A place in a season. A replacement takes it over, with its points and fixtures."""

    class Status(models.TextChoices):
        PENDING = "pending", "Awaiting approval"
        ACTIVE = "active", "Playing"
        WITHDRAWN = "withdrawn", "Withdrawn"
        ANNULLED = "annulled", "Withdrawn, games annulled"

    season = models.ForeignKey(Season, models.PROTECT, related_name="entries")
    team = models.ForeignKey(Team, models.PROTECT, related_name="league_entries")
    former_teams = models.ManyToManyField(Team, related_name="+", blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    seed = models.PositiveIntegerField()
    fresh = models.BooleanField(default=False, help_text="The team was founded for this season.")
    champion = models.BooleanField(default=False)
    # The last ledger rows on the site when the team came and went, which bound its season.
    joined_mark = models.BigIntegerField(default=0)
    left_mark = models.BigIntegerField(null=True, blank=True)
    # What it left with, since the team's life goes on elsewhere.
    final_name = models.CharField(max_length=LONGEST_NAME, blank=True)
    final_money = models.BigIntegerField(default=0)
    final_gear = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["seed", "pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["season", "team"], name="one_entry_per_team")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_left(self) -> bool:
        return self.left_mark is not None

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def name(self) -> str:
        return self.final_name if self.has_left else self.team.name

    @property
    def money(self) -> int:
        return self.final_money if self.has_left else self.team.money
