"""Works through the queue: one review at a time on the whole site, held by one worker for as long as it reports."""

import logging
import secrets
import time
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.idle_process import IdleProcess
from games.rules.basics import SIDES, to_json
from matches.queries.records import last_stretch
from reviews.maths.analysis import MOST_STEPS, Report, Work
from reviews.maths.process import start_reviewing
from reviews.models import Review
from reviews.services.wishes import queue_wishes

logger = logging.getLogger(__name__)

# After this long with no report, the worker is taken for dead and another starts the review again.
LEASE = timedelta(seconds=10)
# How often an idle worker looks for what another has left, and how long a process may take even on a busy machine.
IDLE_SECONDS, LONGEST_SECONDS = 15, 20 * 60
MOST_SETBACKS = 3


class Runner:
    def __init__(self) -> None:
        self.running: tuple[Review, IdleProcess[Report]] | None = None
        self._look_at = self._give_up_at = 0.0

    def tend_reviews(self) -> None:
        """Save progress, or take up the next review. It never waits for one."""
        wished = queue_wishes()
        if self.running:
            self._report(*self.running)
        if not self.running and (wished or time.monotonic() >= self._look_at):
            self._claim()

    def _claim(self) -> None:
        # Every worker wants the one that is being worked on or else the oldest, so only one can win.
        review = Review.objects.filter(status__in=Review.UNDER_WAY).order_by("-status", "pk").first()
        self._look_at = 0 if review else time.monotonic() + IDLE_SECONDS
        now = timezone.now()
        if review is None or (review.heard_at and now - review.heard_at < LEASE):
            return
        unmoved = _still_as(review).filter(status=review.status, heard_at=review.heard_at)
        review.claim = secrets.token_hex(16)
        if unmoved.update(status=Review.Status.WORKING, claim=review.claim, heard_at=now, percent=0):
            self._start(review)

    def _start(self, review: Review) -> None:
        match = review.match
        try:
            people = [side for side, seat in zip(SIDES, match.seats.all(), strict=True) if seat.user_id]
            self.running = review, start_reviewing(Work(last_stretch(match, MOST_STEPS), people))
        except Exception:
            # Left as it is, one review that cannot start would hold up the queue for good.
            _set_back(review)
            raise
        self._give_up_at = time.monotonic() + LONGEST_SECONDS

    def _report(self, review: Review, process: IdleProcess[Report]) -> None:
        ended, report = process.ended or time.monotonic() > self._give_up_at, process.latest
        if report.findings:
            _still_as(review).update(status=Review.Status.READY, percent=100, findings=to_json(report.findings))
        elif ended:
            logger.warning("The review of match %s ended early.", review.match_id)
            _set_back(review)
        elif _still_as(review).update(percent=report.percent, heard_at=timezone.now()):
            return
        process.stop()
        self.running = None


def _still_as(review: Review) -> QuerySet[Review]:
    return Review.objects.filter(pk=review.pk, claim=review.claim)


def _set_back(review: Review) -> None:
    setbacks = review.setbacks + 1
    if setbacks < MOST_SETBACKS:
        _still_as(review).update(status=Review.Status.WAITING, setbacks=setbacks, heard_at=None)
    else:
        _still_as(review).update(status=Review.Status.FAILED, setbacks=setbacks, heard_at=timezone.now())
