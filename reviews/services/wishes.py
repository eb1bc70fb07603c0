"""Asking for a review writes nothing. The wish waits in this worker's memory until its runner queues it.

A wish that a restart loses is made again by the next request.
"""

from datetime import timedelta

from django.utils import timezone

from core.rate_limits import limit
from matches.models import Match
from reviews.models import Review

LONGEST_QUEUE = 100
# A review that failed is tried again when someone asks after this long.
SECOND_CHANCE = timedelta(minutes=10)

_wishes: set[int] = set()


def ask_for_review(match: Match, asker: str) -> Review | None:
    """The review as it stands, or None if it is yet to be queued. `asker` is whom the rate limit counts."""
    review = Review.objects.filter(match=match).first()
    failed = review and review.status == Review.Status.FAILED and review.heard_at
    if review and not (failed and timezone.now() - failed > SECOND_CHANCE):
        return review
    if match.pk not in _wishes:
        limit("review", asker)
        if len(_wishes) < LONGEST_QUEUE:
            _wishes.add(match.pk)
    return None


def queue_wishes() -> bool:
    """Whether there were any. Those that a full queue has no room for are kept."""
    if not _wishes:
        return False
    room = max(LONGEST_QUEUE - Review.objects.filter(status__in=Review.UNDER_WAY).count(), 0)
    if wished := list(_wishes)[:room]:
        Review.objects.filter(match__in=wished, status=Review.Status.FAILED).delete()
        finished = Match.objects.filter(pk__in=wished, status=Match.Status.FINISHED).values_list("pk", flat=True)
        Review.objects.bulk_create([Review(match_id=match) for match in finished], ignore_conflicts=True)
        _wishes.difference_update(wished)
    return True
