"""The caps on one account's matches. A league's games are never refused, and do not count."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from accounts.queries.site import require_guests_allowed
from core.caps import check_cap
from core.rate_limits import limit
from matches.models import Match, Seat

Status = Match.Status


def allow_new_match(user: User, *, solo: bool = False) -> None:
    """Refuse a match that `user` may not set up now. A `solo` match has no other person's account in it."""
    require_guests_allowed(user)
    limit("create", user.pk)
    own = Match.objects.filter(Q(circuit=None) | Q(circuit__closed=True), pk__in=user.seats.values("match"))
    check_cap("waiting_matches", own.filter(status__in=[Status.OPEN, Status.PREPARING]))
    check_cap("matches_a_day", own.filter(created_at__gt=timezone.now() - timedelta(days=1)))
    if solo:
        other_people = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False).exclude(user=user)
        check_cap("solo_matches", own.filter(~Exists(other_people), status=Status.LIVE).exclude(kind=Match.Kind.LESSON))
