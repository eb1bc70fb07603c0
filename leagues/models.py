"""A league is a run of seasons. A season's games are the `Result`s of its circuit, and its table derives from them."""

import secrets
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import dateformat, timezone

from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from leagues.maths.standings import FORMULA
from matches.models import Match
from teams.models import LONGEST_NAME, Circuit, Result, Team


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
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:detail", args=[self.pk])

    @property
    def rulebook(self) -> Rulebook:
        return rulebook(self.game)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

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


class Round(models.Model):
    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=40)
    knockout = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True, blank=True)
    deadline_fired = models.BooleanField(default=False)
    # Pairs of entry ids that await an organiser's review. They are not fixtures yet, so no player can come upon them.
    proposal = models.JSONField(default=list, blank=True)
    proposal_basis = models.CharField(max_length=16, blank=True, help_text="A digest of the table that was paired.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_round_per_number")]
        indexes = [models.Index(fields=["deadline_fired", "deadline"])]

    def __str__(self) -> str:
        return self.name

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def unplayed(self) -> "FixtureQuerySet":
        return self.filter(result=None, called_off=False, bye=False, blue__isnull=False, red__isnull=False)

    def for_display(self) -> "FixtureQuerySet":
        """With all that a page shows, and without those whose result was voided."""
        related = ("round", "blue__team", "red__team", "result", "match__result", "report")
        shown = self.exclude(called_off=True, result__isnull=False).select_related(*related)
        return shown.defer("match__state", "match__undo").order_by("round__number", "slot", "pk")

    def of(self, entry: Entry) -> "FixtureQuerySet":
        return self.filter(models.Q(blue=entry) | models.Q(red=entry))

    def between(self, one: Entry, other: Entry) -> "FixtureQuerySet":
        return self.of(one).of(other)


class Fixture(models.Model):
    """A game to be played. A replay, after a drawn tie or a void, is a new fixture in the same slot."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="fixtures")
    # A challenge in an open season belongs to no round.
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="fixtures")
    slot = models.PositiveIntegerField(default=0)
    blue = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="+")
    red = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="+")
    bye = models.BooleanField(default=False, help_text="Settled without a game, for want of an opponent.")
    called_off = models.BooleanField(default=False)
    match = models.OneToOneField(Match, models.SET_NULL, null=True, blank=True, related_name="fixture")
    result = models.OneToOneField(Result, models.PROTECT, null=True, blank=True, related_name="fixture")
    blue_turned_up = models.BooleanField(default=False)
    red_turned_up = models.BooleanField(default=False)

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.blue or 'To be decided'} v {self.red or 'to be decided'}"

    @cached_property
    def outcome(self) -> Result | None:
        """For display: an online match's result shows at once, a moment before it is copied here."""
        return self.result or (self.match.result if self.match else None)

    @property
    def unplayed(self) -> bool:
        return bool(self.blue_id and self.red_id and not (self.result_id or self.called_off or self.bye))

    @property
    def live(self) -> bool:
        return self.match is not None and self.match.status == Match.Status.LIVE

    @property
    def online(self) -> bool:
        """Whether it can be played on the site."""
        return not any(entry.team.on_paper for entry in self.sides())

    @property
    def paper_against_computer(self) -> bool:
        """The computer plays only online, so there an organiser takes the paper team's seat."""
        teams = [entry.team for entry in self.sides()]
        return any(team.on_paper for team in teams) and any(team.computer for team in teams)

    @property
    def state(self) -> str:
        if self.called_off or self.bye:
            return "called_off" if self.called_off else "bye"
        if self.outcome:
            return "played"
        if not self.unplayed:
            return "undecided"
        if self.live:
            return "live"
        if hasattr(self, "report"):
            return "disputed" if self.report.disputed else "reported"
        return "preparing" if self.match and self.match.waiting else "to_play"

    def turned_up(self, side: str) -> bool:
        """Whether the player has pressed Play, or got ready in the match that the other began."""
        seat = self.match.seat(side) if self.match else None
        return getattr(self, f"{side}_turned_up") or bool(seat and seat.ready)

    def sides(self) -> tuple[Entry, Entry]:
        assert self.blue is not None and self.red is not None
        return self.blue, self.red


class Report(models.Model):
    """One player's word on a paper game. It becomes a result, and is deleted, once someone else confirms it."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="reports")
    fixture = models.OneToOneField(Fixture, models.CASCADE, null=True, blank=True, related_name="report")
    blue = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    red = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    reporter = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    winner = models.CharField(max_length=10, choices=Result.Winner)
    blue_kills = models.PositiveIntegerField(default=0)
    red_kills = models.PositiveIntegerField(default=0)
    disputed = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.blue} v {self.red}"

    @property
    def opponent(self) -> Entry:
        return self.red if self.reporter_id == self.blue_id else self.blue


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
