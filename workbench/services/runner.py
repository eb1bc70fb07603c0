"""Keeps the lab going: one run at a time on the whole site, each held by one worker for as long as it reports."""

import logging
import secrets
import threading
from datetime import timedelta

import msgspec
from django.utils import timezone

from workbench.lab.plan import Plan
from workbench.lab.process import Player
from workbench.models import Trial

logger = logging.getLogger(__name__)

# After this long with no report, the worker is taken for dead and another carries on from the saved totals.
LEASE = timedelta(seconds=15)
MOST_SETBACKS = 3


class Runner:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.running: tuple[Trial, Player] | None = None

    def tend(self) -> None:
        """Save progress, or take up the next run. It never waits for a game."""
        with self._lock:
            if self.running:
                self._report(*self.running)
            if not self.running:
                self._claim()

    def _claim(self) -> None:
        # Every worker wants the oldest, so only one can win.
        trial = Trial.objects.filter(status__in=Trial.UNDER_WAY).order_by("pk").first()
        now = timezone.now()
        if trial is None or (trial.heard_at and now - trial.heard_at < LEASE):
            return
        unmoved = Trial.objects.filter(pk=trial.pk, status=trial.status, claim=trial.claim, heard_at=trial.heard_at)
        trial.claim = secrets.token_hex(16)
        if unmoved.update(status=Trial.Status.RUNNING, claim=trial.claim, heard_at=now):
            self.running = trial, Player(msgspec.convert(trial.plan, Plan), trial.read_entries())

    def _report(self, trial: Trial, player: Player) -> None:
        ended, played = player.ended, trial.played
        trial.entries = msgspec.to_builtins(player.entries)
        if trial.played > played:
            trial.setbacks = 0
        status = Trial.Status.RUNNING
        if trial.played == trial.total:
            status = Trial.Status.FINISHED
        elif ended:
            trial.setbacks += 1
            status = Trial.Status.FAILED if trial.setbacks >= MOST_SETBACKS else Trial.Status.WAITING
            logger.warning("The balance lab's process for run %s ended early.", trial.pk)
        carrying_on = status == Trial.Status.RUNNING
        still_ours = Trial.objects.filter(pk=trial.pk, claim=trial.claim, status=Trial.Status.RUNNING).update(
            status=status,
            entries=trial.entries,
            setbacks=trial.setbacks,
            heard_at=timezone.now() if carrying_on else None,
        )
        if not (still_ours and carrying_on):
            player.stop()
            self.running = None
