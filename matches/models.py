"""A match is its frozen setup, its saved state and an append-only log. The saved state is the truth."""

import secrets

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Prefetch, QuerySet
from django.urls import reverse

from games.rules.dice import commitment
from games.rules.record import Opening
from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from teams.models import Circuit, Result, Team

CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
LONGEST_SEED = 128
LONGEST_MESSAGE = 500
# The `reason` of a challenge that the invited player turned down.
DECLINED = "declined"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(12))


def new_secret() -> str:
    return secrets.token_hex(32)


class Match(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        PREPARING = "preparing"
        LIVE = "live"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    class Kind(models.TextChoices):
        """Any but an ordinary match is a friendly against the computer, which `set_positions` starts."""

        ORDINARY = "ordinary"
        LESSON = "lesson"
        CAMPAIGN = "campaign", "Campaign bout"
        POSITION = "position", "Played on from a position"

    # The public id. It cannot be guessed, so a link is also an invitation.
    code = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    game = models.CharField(max_length=30)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.ORDINARY, db_default=Kind.ORDINARY.value)
    about = models.CharField(
        max_length=100, blank=True, default="", db_default="", help_text="Which lesson, bout or earlier match it is of."
    )
    home = models.CharField(
        max_length=200, blank=True, default="", db_default="", help_text="The page that its player goes back to."
    )
    staked = models.BooleanField()
    listed = models.BooleanField(default=True, help_text="Shown in the lobby.")
    circuit = models.ForeignKey(Circuit, models.PROTECT, null=True, blank=True, related_name="matches")
    host_side = models.CharField(max_length=4, blank=True, help_text="Empty if both teams were named from the start.")
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The only player who may take the open seat.",
    )
    options = models.JSONField()
    summary = models.JSONField(help_text="The options, as phrases for a player.")
    clock = models.JSONField()
    secret = models.CharField(max_length=64, default=new_secret, editable=False)

    # `seq` counts the log's steps. `revision` counts every change that a socket should hear of.
    seq = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    state = models.TextField(blank=True)
    turn = models.CharField(max_length=4, blank=True)
    dice_rolled = models.PositiveIntegerField(default=0)
    undo = models.TextField(blank=True)
    draw_offer = models.CharField(max_length=4, blank=True)
    standing_orders = models.CharField(
        max_length=8,
        blank=True,
        db_default="",
        default="",
        help_text="The sides whose shots the server fires for them.",
    )
    # Instants are in milliseconds since the epoch.
    moved_ms = models.BigIntegerField(default=0)
    turn_began_ms = models.BigIntegerField(default=0)
    mailed_turn_ms = models.BigIntegerField(default=0)
    deadline_ms = models.BigIntegerField(null=True, blank=True)
    waiting_ms = models.BigIntegerField(default=0, help_text="Time left on the clock that is not running.")

    winner = models.CharField(max_length=4, blank=True)
    reason = models.CharField(max_length=30, blank=True)
    result = models.OneToOneField(Result, models.PROTECT, null=True, blank=True, related_name="match")
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return " v ".join(seat.team.name for seat in self.seats.all())

    def get_absolute_url(self) -> str:
        return reverse("matches:detail", args=[self.code])

    @property
    def rulebook(self) -> Rulebook:
        return rulebook(self.game)

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))

    @property
    def waiting(self) -> bool:
        """Not yet started, and not called off."""
        return self.status in (self.Status.OPEN, self.Status.PREPARING)

    @property
    def moves_money(self) -> bool:
        """Outside a league the computer's money comes from nowhere, so a game against it is only for the record."""
        if not (self.staked and self.rulebook.armoury):
            return False
        return self.circuit_id is not None or all(seat.user_id for seat in self.seats.all())

    def is_open_to(self, user_id: int | None) -> bool:
        return self.status == self.Status.OPEN and self.invited_id in (None, user_id)

    def seat(self, side: str) -> "Seat | None":
        return next((seat for seat in self.seats.all() if seat.side == side), None)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(max_length=4)
    team = models.ForeignKey(Team, models.PROTECT, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="seats")
    ready = models.BooleanField(default=False)
    ready_at = models.DateTimeField(null=True, blank=True, help_text="When it last got ready with an opponent seated.")
    awaited = models.BooleanField(default=False, help_text="The match has started, and its player has not opened it.")
    seed = models.CharField(max_length=LONGEST_SEED, blank=True)
    loadout = models.JSONField(default=list, blank=True)
    follows_team = models.BooleanField(default=False, help_text="Until the start, it takes the team's latest loadout.")
    loan = models.JSONField(default=dict, blank=True, help_text="Its `wishes` to borrow, and then the loan as `made`.")
    muted = models.BooleanField(default=False, help_text="This player does not want the other's chat.")
    # Filled in when the match finishes.
    money_change = models.BigIntegerField(null=True, blank=True)
    balance = models.BigIntegerField(null=True, blank=True)
    tally = models.JSONField(default=list, blank=True)
    rolls = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["side"]
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_seat_a_side")]

    def __str__(self) -> str:
        return f"{self.team} ({self.side})"


class Setup(models.Model):
    """Everything the match is played with, copied when it starts. Kept apart so that a move never rewrites it."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="setup")
    rules_version = models.PositiveSmallIntegerField()
    data = models.JSONField()
    opening = models.JSONField(null=True, blank=True, help_text="The dice and actions that led to step 0, if any.")

    def __str__(self) -> str:
        return f"Setup of {self.match}"

    def read_opening(self) -> Opening | None:
        return msgspec.convert(self.opening, Opening | None)


class LogEntry(models.Model):
    """One step. Step 0 is the start, and an undo is a further step. `action`, `rolls` and `events` hold JSON."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="log", db_index=False)
    seq = models.PositiveIntegerField()
    side = models.CharField(max_length=4, blank=True)
    action = models.TextField()
    rolls = models.TextField()
    events = models.TextField()
    undoes = models.PositiveIntegerField(null=True, blank=True)
    at_ms = models.BigIntegerField()
    checkpoint = models.TextField(blank=True, help_text="The state, if this step began a round. Replays start here.")

    class Meta:
        ordering = ["seq"]
        verbose_name_plural = "log entries"
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_entry_a_step")]

    def __str__(self) -> str:
        return f"Step {self.seq}"


class ChatMessage(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat")
    side = models.CharField(max_length=4)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chat_messages")
    text = models.CharField(max_length=LONGEST_MESSAGE)
    hidden = models.BooleanField(default=False, db_default=False, help_text="By the site's owner.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Block(models.Model):
    """One player's wish to hear nothing from another, who is never told of it."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair"),
            models.CheckConstraint(condition=~models.Q(blocker=models.F("blocked")), name="no_block_on_oneself"),
        ]

    def __str__(self) -> str:
        return f"Block by {self.blocker}"


class Pulse(models.Model):
    """One row: when any worker last reached the database. A gap since then was downtime."""

    at_ms = models.BigIntegerField()

    def __str__(self) -> str:
        return str(self.at_ms)


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.prefetch_related(Prefetch("seats", Seat.objects.select_related("team", "user")))
