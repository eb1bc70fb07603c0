"""Challenges that are meant for one player."""

from django.db.models import QuerySet

from accounts.models import User
from matches.models import Match
from matches.queries.lists import listing


def challenges_to(user: User) -> QuerySet[Match]:
    """Those that wait for this player's answer, newest first."""
    return listing().filter(invited=user, status=Match.Status.OPEN).exclude(seats__user=user)


def challenges_between(host: User, invited: User) -> QuerySet[Match]:
    return challenges_to(invited).filter(seats__user=host)
