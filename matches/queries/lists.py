"""Lists of matches for pages and the API. Each takes two queries, however long it is."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from matches.models import Match, Seat, with_seats

Status = Match.Status
UNFINISHED = (Status.OPEN, Status.PREPARING, Status.LIVE)


def listing() -> QuerySet[Match]:
    return with_seats(Match.objects.select_related("circuit").defer("state", "undo", "circuit__tables"))


def matches_of(user: User) -> QuerySet[Match]:
    """Newest first. `your_turn` is true where the match waits for this user's move."""
    return listing().filter(pk__in=Seat.objects.filter(user=user).values("match")).annotate(your_turn=_awaits(user))


def most_urgent_first(user: User) -> QuerySet[Match]:
    return matches_of(user).order_by(_awaits(user).desc(), "-pk")


def under_way(user: User) -> QuerySet[Match]:
    return most_urgent_first(user).filter(status__in=UNFINISHED)


def open_challenges() -> QuerySet[Match]:
    """Listed challenges, less those whose team has gone to play for stakes elsewhere."""
    busy = Seat.objects.filter(match=OuterRef("pk"), match__staked=True, ready=False, team__at_stake=True)
    return listing().filter(~Exists(busy), status=Status.OPEN, listed=True)


def to_watch() -> QuerySet[Match]:
    return listing().filter(status=Status.LIVE, listed=True)


def _awaits(user: User) -> Exists:
    return Exists(Seat.objects.filter(user=user, match=OuterRef("pk"), side=OuterRef("turn")))
