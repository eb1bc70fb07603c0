"""The ownerless teams that sit in lessons, and in matches that were played on from another."""

from django.db.models import Exists, OuterRef, QuerySet

from matches.models import Match, Seat
from teams.models import Team

WITH_STAND_INS = (Match.Kind.LESSON, Match.Kind.POSITION)


def every_stand_in() -> QuerySet[Team]:
    seats = Seat.objects.filter(match__kind__in=WITH_STAND_INS)
    return Team.objects.filter(owner=None, pk__in=seats.values("team"))


def copied_seats(team: Team) -> QuerySet[Seat]:
    """The seats whose stand-ins were given this team's name and its counters' names."""
    original = team.seats.filter(side=OuterRef("side"), match__code=OuterRef("match__about"))
    played_on = Seat.objects.filter(match__kind=Match.Kind.POSITION, match__about__in=team.seats.values("match__code"))
    return played_on.filter(Exists(original))
