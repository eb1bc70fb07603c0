"""Edits that are not published yet, the lab's runs, and the history of leagues' own tables."""

from functools import cached_property

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse

from games.rules.registry import rulebook
from games.rules.rulebook import Rulebook
from workbench.lab.findings import Report, report_on
from workbench.lab.plan import Entry


class Draft(models.Model):
    game = models.CharField(max_length=30)
    name = models.CharField(max_length=100)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    edits = models.JSONField(help_text="New values by table, row and column.")
    seen = models.JSONField(help_text="Each edited row as it stood when it was drafted. Empty for an added row.")
    art = models.JSONField(default=dict, blank=True, help_text="From a pack: new pictures by table and row.")
    boards = models.JSONField(default=list, blank=True, help_text="From a pack: the boards to offer to everyone.")
    row_order = models.JSONField(default=dict, blank=True, help_text="From a pack: each table's keys, in order.")
    version = models.PositiveIntegerField(default=1, help_text="Rises with every change to the draft.")
    updated_at = models.DateTimeField(auto_now=True)
    published_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workbench:draft", args=[self.pk])


class Trial(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        FAILED = "failed"

    UNDER_WAY = (Status.WAITING, Status.RUNNING)

    game = models.CharField(max_length=30)
    draft = models.ForeignKey(Draft, models.CASCADE, null=True, blank=True, related_name="trials")
    board = models.CharField(max_length=60)
    setting = models.JSONField(help_text="The board and options, as phrases.")
    plan = models.JSONField()
    entries = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    # The worker that is running it, and when that worker last said so.
    claim = models.CharField(max_length=32, blank=True)
    heard_at = models.DateTimeField(null=True, blank=True)
    # How often its process has died since it last finished a game.
    setbacks = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return ", ".join(self.setting)

    def get_absolute_url(self) -> str:
        return reverse("workbench:trial", args=[self.pk])

    @property
    def rulebook(self) -> Rulebook:
        return rulebook(self.game)

    @property
    def under_way(self) -> bool:
        return self.status in self.UNDER_WAY

    @property
    def total(self) -> int:
        return self.plan["games"] * len(self.entries)

    @property
    def played(self) -> int:
        return sum(entry.played for entry in self.read_entries())

    @cached_property
    def report(self) -> Report:
        return report_on(self.read_entries(), self.status == self.Status.FINISHED)

    def read_entries(self) -> list[Entry]:
        return msgspec.convert(self.entries, list[Entry])


class LeagueEdit(models.Model):
    """One row of a league's own tables, as an organiser changed it. Its line in the log says who did so, and when."""

    line = models.ForeignKey("leagues.LogEntry", models.CASCADE, related_name="+")
    table = models.CharField(max_length=30)
    row = models.CharField(max_length=60)
    before = models.JSONField()
    after = models.JSONField()
    reason = models.CharField(max_length=100, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.table}/{self.row}"
