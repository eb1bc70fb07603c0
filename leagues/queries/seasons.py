"""Finding leagues, and their seasons and champions."""

from django.db.models import Prefetch, Q, QuerySet

from core.names import name_key
from leagues.access import listed_leagues
from leagues.models import Entry, League, Season


def seasons_with_champions(league: League) -> QuerySet[Season]:
    """Latest first, each with a `champions` list."""
    champions = Entry.objects.filter(champion=True).select_related("team__owner")
    return league.seasons.order_by("-number").prefetch_related(Prefetch("entries", champions, to_attr="champions"))


def public_leagues(sought: str = "") -> QuerySet[League]:
    """Those with `sought` in their name. It is matched here because SQLite ignores the case of ASCII letters only."""
    public = listed_leagues()
    if not (key := name_key(sought)):
        return public
    return public.filter(pk__in=[pk for pk, name in public.values_list("pk", "name") if key in name_key(name)])


def has_played(league: League) -> bool:
    """A result counts even if it was voided, and so does a match that has only begun."""
    played = Q(circuit__results__isnull=False) | Q(circuit__matches__started_at__isnull=False)
    return league.seasons.filter(played).exists()
