"""The organisers' acts that are on record."""

from django.db.models import QuerySet

from leagues.models import Act, League


def acts_of(league: League) -> QuerySet[Act]:
    """Latest first, and without their records, which may be large."""
    return Act.objects.filter(season__league=league).select_related("line__by").defer("record")
