"""Whether the lobby would look different, without drawing it."""

from hashlib import sha256

from django.db.models import Count, Q, Sum

from matches.models import Match
from matches.queries.lists import UNFINISHED


def lobby_version() -> str:
    """Changes when a match is opened, joined, readied, started or ended, but not with its moves."""
    by_status = Match.objects.filter(status__in=UNFINISHED).values_list("status").order_by("status")
    figures = by_status.annotate(Count("pk"), Sum("pk"), changes=Sum("revision", filter=~Q(status=Match.Status.LIVE)))
    return sha256(repr(list(figures)).encode()).hexdigest()[:16]
