"""Players whose match has started without them."""

from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet

from games.rules.basics import Json
from matches.models import LogEntry, Match, Seat

# The `reason` of a match that was called off because one of its players never came.
NEVER_ARRIVED = "never_arrived"
# Someone who faced their opponent and said "ready" this shortly before the start knew that it was coming.
STILL_AT_THE_TABLE = timedelta(seconds=30)


def absent_seats() -> QuerySet[Seat]:
    """Seats in live matches whose player has neither opened the board nor made a move."""
    moves = LogEntry.objects.filter(match=OuterRef("match"), side=OuterRef("side"))
    return Seat.objects.filter(~Exists(moves), awaited=True, match__status=Match.Status.LIVE)


def excused_sides(match_id: int) -> list[str]:
    """The sides that would not lose by running out of time, because the match would be called off instead."""
    seats = absent_seats().filter(match=match_id)
    seats = seats.exclude(ready_at__gte=F("match__started_at") - STILL_AT_THE_TABLE)
    return list(seats.values_list("side", flat=True))


def started_without(user_id: int) -> Json:
    """The message that tells a user's pages which matches are waiting for them."""
    awaiting = absent_seats().filter(user=user_id).values("match")
    rivals = Seat.objects.filter(match__in=awaiting).exclude(user=user_id).select_related("match", "team")
    matches = [
        {
            "id": rival.match.code,
            "url": rival.match.get_absolute_url(),
            "opponent": rival.team.name,
            "clock": rival.match.clock["kind"],
        }
        for rival in rivals.defer("match__state", "match__undo").order_by("match")
    ]
    return {"type": "started", "matches": matches}
