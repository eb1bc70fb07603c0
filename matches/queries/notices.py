"""When a notice about a match still stands. Each is about a seat, except that a challenge is about its match."""

from django.db.models import F, QuerySet

from accounts.models import Notice, User
from matches.models import Match, Seat
from matches.queries.arrivals import absent_seats


def seats_to_move() -> QuerySet[Seat]:
    """Those whose turn it is, and who have not yet made a move in it."""
    return Seat.objects.filter(
        side=F("match__turn"), match__status=Match.Status.LIVE, match__moved_ms=F("match__turn_began_ms")
    )


def _turn_still_waits(user: User, seat: int) -> bool:
    return seats_to_move().filter(pk=seat, user=user, match__turn_began_ms=F("match__mailed_turn_ms")).exists()


def _has_not_arrived(user: User, seat: int) -> bool:
    return absent_seats().filter(pk=seat, user=user).exists()


def _is_unanswered(user: User, match: int) -> bool:
    return Match.objects.filter(pk=match, invited=user, status=Match.Status.OPEN).exists()


NOTICE_CHECKS = {
    Notice.Kind.TURN: _turn_still_waits,
    Notice.Kind.MATCH_START: _has_not_arrived,
    Notice.Kind.CHALLENGE: _is_unanswered,
}
