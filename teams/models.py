"""Teams and their money. `Team.money` always equals the sum of the team's ledger, which only ever grows."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from core.crests.design import LONGEST_CODE, Crest, default_crest, read_crest
from games.models import Weapon
from games.rules.basics import Json
from games.rules.gear import GearTables
from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from games.tables.current import current_tables
from games.tables.overlay import Overlay

LONGEST_NAME = 60
LONGEST_MOTTO = 80
LONGEST_COUNTER_NAME = 20


class Circuit(models.Model):
    """The money rules that a group of teams plays under. Its teams play for stakes only against each other."""

    name = models.CharField(max_length=200)
    url = models.CharField(max_length=200, blank=True)
    starting_money = models.PositiveIntegerField(default=0)
    losers_grant = models.PositiveIntegerField(default=0)
    purse = models.PositiveIntegerField(default=0)
    gear_cap = models.PositiveIntegerField(null=True, blank=True)
    gear_loan = models.PositiveSmallIntegerField(
        default=0, help_text="The percentage of the difference in gear that the poorer side of a match may borrow."
    )
    tables = models.JSONField(null=True, blank=True, help_text="Pinned tables. With none, the site's own apply.")
    closed = models.BooleanField(
        default=False, db_default=False, help_text="It is a campaign and no league, so its teams play nowhere else."
    )
    own_edits = models.JSONField(default=dict, blank=True, help_text="Its own cells, by table, row and column.")
    keepers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="kept_circuits", help_text="They manage its paper teams."
    )
    sealed = models.BooleanField(
        default=False, db_default=False, help_text="Its league was private and is deleted. Only its players see it."
    )

    def __str__(self) -> str:
        return self.name


def tables_for(game: str, circuit: Circuit | None) -> Json:
    if circuit and circuit.own_edits:
        return Overlay(game, circuit.tables, circuit.own_edits).snapshot()
    return circuit.tables if circuit and circuit.tables else current_tables(game)


class Team(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    game = models.CharField(max_length=30)
    roster = models.CharField(max_length=50, blank=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="teams")
    computer = models.CharField(max_length=10, blank=True, help_text="The level, if the computer plays this team.")
    character = models.CharField(
        max_length=30, blank=True, default="", db_default="", help_text="Who on its game's ladder this is, if anyone."
    )
    on_paper = models.BooleanField(default=False, help_text="Its player has no account, so an organiser keeps it.")
    circuit = models.ForeignKey(Circuit, models.PROTECT, null=True, blank=True, related_name="teams")
    money = models.BigIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    at_stake = models.BooleanField(default=False, help_text="Ready for a staked match or in one, so the shop is shut.")
    loadout = models.JSONField(default=list, blank=True, help_text="The equipment ids each counter last carried.")
    loadout_mark = models.BigIntegerField(default=0, help_text="The newest equipment id when the loadout was chosen.")
    archived = models.BooleanField(
        default=False, db_default=False, help_text="Put away, so it is in no list or picker."
    )
    hidden = models.BooleanField(default=False, db_default=False, help_text="By the site's owner, or by being deleted.")
    deleted = models.BooleanField(default=False, db_default=False, help_text="Only its ledger and results are left.")
    crest_code = models.CharField(
        max_length=LONGEST_CODE, blank=True, default="", db_default="", help_text="Empty for the default crest."
    )
    motto = models.CharField(max_length=LONGEST_MOTTO, blank=True, default="", db_default="")
    counter_names = models.JSONField(
        default=dict, db_default={}, blank=True, help_text="The player's own names, by each counter's key."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("teams:sheet", args=[self.pk])

    @property
    def rulebook(self) -> Rulebook:
        return rulebook(self.game)

    @property
    def crest(self) -> Crest:
        return read_crest(self.crest_code) or default_crest(self.pk or 0)

    @property
    def shown_motto(self) -> str:
        """A hidden team still plays its league's fixtures, but without the words that its player chose."""
        return "" if self.hidden else self.motto

    @property
    def shown_counter_names(self) -> dict[str, str]:
        return {} if self.hidden else self.counter_names

    def gear_tables(self) -> GearTables:
        """The weapons and rosters that apply to this team now."""
        return GearTables.of(tables_for(self.game, self.circuit))

    def owned(self) -> "models.QuerySet[Equipment]":
        return self.equipment.filter(returned_at=None).select_related("weapon")


class Equipment(models.Model):
    team = models.ForeignKey(Team, models.PROTECT, related_name="equipment")
    weapon = models.ForeignKey(Weapon, models.PROTECT, related_name="purchases")
    price_paid = models.PositiveIntegerField()
    returnable = models.BooleanField(default=True)
    bought_at = models.DateTimeField(auto_now_add=True)
    returned_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "equipment"

    def __str__(self) -> str:
        return self.weapon.name


class Result(models.Model):
    """A game that counts. Its verdict changes only together with a `Correction` that keeps the earlier one."""

    class Winner(models.TextChoices):
        BLUE = "blue"
        RED = "red"
        DRAW = "draw"
        NEITHER = "neither", "Both forfeit"

    class Kind(models.TextChoices):
        ONLINE = "online"
        PAPER = "paper"
        FORFEIT = "forfeit"

    circuit = models.ForeignKey(Circuit, models.PROTECT, null=True, blank=True, related_name="results")
    blue = models.ForeignKey(Team, models.PROTECT, related_name="results_as_blue")
    red = models.ForeignKey(Team, models.PROTECT, related_name="results_as_red")
    winner = models.CharField(max_length=10, choices=Winner)
    kind = models.CharField(max_length=10, choices=Kind)
    blue_kills = models.PositiveIntegerField(default=0)
    red_kills = models.PositiveIntegerField(default=0)
    moves_money = models.BooleanField(default=True)
    void = models.BooleanField(default=False)
    losers_grant = models.PositiveIntegerField()
    purse = models.PositiveIntegerField()
    # The last ledger row before this result. It places the result in a replay even if no money moved.
    ledger_mark = models.BigIntegerField()
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.blue} v {self.red}"


class Correction(models.Model):
    result = models.ForeignKey(Result, models.PROTECT, related_name="corrections")
    before = models.JSONField()
    after = models.JSONField()
    reason = models.CharField(max_length=300)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason


class LedgerEntry(models.Model):
    class Kind(models.TextChoices):
        START = "start", "Starting money"
        PURCHASE = "purchase"
        RETURN = "return"
        WINNINGS = "winnings"
        LOSS = "loss"
        GRANT = "grant", "Loser's grant"
        PURSE = "purse"
        FINE = "fine"
        AWARD = "award", "Organiser's grant"
        CORRECTION = "correction"
        # Never stored. It stands for the rows that a reader may not see.
        PRIVATE = "private"

    # With no result behind it, such a row is an organiser's own doing, and its note gives their reason.
    RULINGS = (Kind.FINE, Kind.AWARD, Kind.CORRECTION)

    team = models.ForeignKey(Team, models.PROTECT, related_name="ledger")
    kind = models.CharField(max_length=12, choices=Kind)
    amount = models.BigIntegerField()
    balance = models.BigIntegerField()
    note = models.CharField(max_length=500)
    # Set on the rows that a result or its correction caused, which a replay works out afresh.
    result = models.ForeignKey(Result, models.PROTECT, null=True, blank=True, related_name="entries")
    # Set on a ruling, which stays as private as its league after the team has left.
    circuit = models.ForeignKey(Circuit, models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return self.note
