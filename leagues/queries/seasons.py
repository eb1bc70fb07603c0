"""A league's seasons and their champions."""

from django.db.models import Prefetch, QuerySet

from leagues.models import Entry, League, Season


def seasons_with_champions(league: League) -> QuerySet[Season]:
    """Latest first, each with a `champions` list."""
    champions = Entry.objects.filter(champion=True).select_related("team__owner")
    return league.seasons.order_by("-number").prefetch_related(Prefetch("entries", champions, to_attr="champions"))
