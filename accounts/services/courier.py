"""Delivering to many receivers at once, from any number of workers.

A worker holds a receiver while it posts to it, so each gets its messages once and in order. The hold runs out by
itself if the worker dies. No request is waited for, so a slow receiver delays only its own messages.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from concurrent.futures import Future, wait
from datetime import timedelta
from typing import Generic, NamedTuple, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Receiver
from accounts.models.notices import GONE
from accounts.queries.hosts import may_post_to
from accounts.services.posting import PATIENCE_SECONDS, Answer, Post, start_posting

logger = logging.getLogger(__name__)
R = TypeVar("R", bound=Receiver)

HELD_FOR = timedelta(seconds=2 * PATIENCE_SECONDS)
FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
# A receiver that names a wait and then fails again, this many times in a row, gets the site's own waits as well.
PAUSES_BELIEVED = 10
MOST_UNDER_WAY = 200
# Most answers come this soon. Noting them at once leaves a crash little time to cause a repeat.
QUICK_ANSWER_SECONDS = 0.5
NOT_ALLOWED = Answer(None, "This site may no longer post to that host.")
TRY_LATER = (408, 425, 429)


class Parcel(NamedTuple):
    post: Post
    # Takes what was posted off the queue. It is called when there is no point in posting it again.
    finish: Callable[[], object]


class Courier(ABC, Generic[R]):
    model: type[R]
    known_hosts: Collection[str]

    def __init__(self) -> None:
        self._under_way: dict[Future[Answer], tuple[R, Parcel]] = {}

    @abstractmethod
    def with_something_due(self) -> QuerySet[R]: ...

    @abstractmethod
    def pack(self, receiver: R) -> Parcel | None:
        """Its next message, or None if nothing that was due still stands."""

    @abstractmethod
    def give_up_on(self, receiver: R) -> None:
        """Its address is dead."""

    def run(self) -> None:
        self._note_answers()
        now = timezone.now()
        ready = self.with_something_due().filter(held_until__lte=now, retry_at__lte=now).order_by("held_until")
        slow = set(self._under_way)
        for receiver in ready[: MOST_UNDER_WAY - len(self._under_way)]:
            try:
                self._start(receiver)
            except Exception:
                # It is tried again when the hold runs out, and the others need not wait.
                logger.exception("A message to %s could not be prepared.", _name(receiver))
        wait(self._under_way.keys() - slow, QUICK_ANSWER_SECONDS)
        self._note_answers()

    def _row(self, receiver: R) -> QuerySet[R]:
        """Empty if another worker has held the receiver since this one read or held it."""
        return self.model._default_manager.filter(pk=receiver.pk, held_until=receiver.held_until)

    def _start(self, receiver: R) -> None:
        held_until = timezone.now() + HELD_FOR
        if not self._row(receiver).update(held_until=held_until):
            return
        receiver.held_until = held_until
        parcel = self.pack(receiver)
        if parcel is None:
            self._row(receiver).update(held_until=timezone.now())
        elif may_post_to(parcel.post.url, self.known_hosts):
            self._under_way[start_posting(parcel.post)] = receiver, parcel
        else:
            self._note(receiver, parcel, NOT_ALLOWED)

    def _note_answers(self) -> None:
        for future in [future for future in self._under_way if future.done()]:
            receiver, parcel = self._under_way[future]
            if error := future.exception():
                logger.error("Posting to %s failed.", _name(receiver), exc_info=error)
            self._note(receiver, parcel, Answer(None, "It could not be reached.") if error else future.result())
            del self._under_way[future]

    @transaction.atomic
    def _note(self, receiver: R, parcel: Parcel, answer: Answer) -> None:
        now, status, fault = timezone.now(), answer.status, _fault(answer)
        again = status is None or status in TRY_LATER or status >= 500
        backoff = min(FIRST_WAIT * 2 ** min(receiver.failures, 20), LONGEST_WAIT)
        knows_best = answer.pause and receiver.failures < PAUSES_BELIEVED
        self._row(receiver).update(
            held_until=now + answer.pause,
            retry_at=now + backoff if again and not knows_best else now,
            failures=receiver.failures + 1 if again else 0,
            last_tried_at=now,
            last_status=status,
            last_fault=fault,
        )
        if fault:
            logger.warning("A message to %s was not delivered. %s", _name(receiver), fault)
        if not again:
            parcel.finish()
        if status in GONE:
            self.give_up_on(receiver)


def _fault(answer: Answer) -> str:
    """In words of our own, since the receiver's could be anything."""
    status = answer.status
    if status is None or 200 <= status < 300:
        return answer.fault
    if status in GONE:
        return f"The address no longer exists ({status})."
    if status == 429:
        return "It asked the site to slow down (429)."
    if status < 400:
        return f"It answered with a redirect ({status}), and redirects are not followed."
    return f"It refused the message ({status})." if status < 500 else f"It had a fault of its own ({status})."


def _name(receiver: Receiver) -> str:
    """For the log, which must not hold the address."""
    return f"{receiver._meta.verbose_name} {receiver.pk}"
