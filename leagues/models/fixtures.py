"""The games that a season is to play, and players' reports of them."""

from functools import cached_property

from django.db import models
from django.utils import timezone

from leagues.models.seasons import Entry, Season
from matches.models import Match
from teams.models import Result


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
    board = models.CharField(max_length=100, blank=True, default="", help_text="A slug. Empty for the season's own.")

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
        # A change to the league's tables makes a player get ready again, and must not cost them a forfeit.
        was_ready = seat and (seat.ready or (seat.ready_at and seat.match.waiting))
        return getattr(self, f"{side}_turned_up") or bool(was_ready)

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
    # What the opponent says instead. With no `other_winner` they give no score, as when the game was never played.
    dispute_reason = models.CharField(max_length=200, blank=True, default="")
    other_winner = models.CharField(max_length=10, choices=Result.Winner, blank=True, default="")
    other_blue_kills = models.PositiveIntegerField(default=0)
    other_red_kills = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.blue} v {self.red}"

    @property
    def opponent(self) -> Entry:
        return self.red if self.reporter_id == self.blue_id else self.blue
