"""Who may see a league, and who may change it."""

from typing import TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import Model, Q, QuerySet
from django.utils.crypto import constant_time_compare

from accounts.models import User
from core.refusals import Forbidden, Missing
from leagues.models import Entry, League, Season

Visitor = User | AnonymousUser
Row = TypeVar("Row", bound=Model)


def own_leagues(user: Visitor) -> QuerySet[League]:
    """The leagues that `user` organises or has had a team in."""
    if not user.is_authenticated:
        return League.objects.none()
    entered = Entry.objects.filter(team__owner=user).values("season__league")
    return League.objects.filter(Q(pk__in=user.organised_leagues.values("pk")) | Q(pk__in=entered))


def visible_leagues(user: Visitor) -> QuerySet[League]:
    return League.objects.filter(Q(public=True) | Q(pk__in=own_leagues(user).values("pk")))


def find_league(user: Visitor, pk: int, invitation: str = "") -> League:
    """To a stranger with no invitation, a private league looks just like one that does not exist."""
    league = League.objects.filter(pk=pk).first()
    if league and (is_welcome(league, invitation) or own_leagues(user).filter(pk=pk).exists()):
        return league
    raise Missing("no_such_league", "There is no such league, or it is private and you are not in it.")


def is_welcome(league: League, invitation: str) -> bool:
    return league.public or (invitation.isascii() and constant_time_compare(invitation, league.invitation))


def find_season(league: League, number: str | None = None) -> Season:
    """The season that a `?season=` parameter names, or else the latest."""
    if not number:
        return league.season
    well_formed = number.isascii() and number.isdigit() and len(number) < 9
    if well_formed and (season := league.seasons.select_related("circuit").filter(number=int(number)).first()):
        return season
    raise Missing("no_such_season", f"{league.name} has no such season.")


def is_organiser(user: Visitor, league: League) -> bool:
    return user.is_authenticated and league.organisers.filter(pk=user.pk).exists()


def require_organiser(user: Visitor, league: League) -> None:
    if not is_organiser(user, league):
        raise Forbidden("not_organiser", f"Only the organisers of {league.name} can do that.")


def plays_for(user: Visitor, entry: Entry | None) -> bool:
    return entry is not None and user.is_authenticated and entry.team.owner_id == user.pk


def own_entry(user: Visitor, season: Season) -> Entry | None:
    """The team that `user` has in the season, or is waiting to have approved."""
    if not user.is_authenticated:
        return None
    current = season.entries.filter(status__in=[Entry.Status.PENDING, Entry.Status.ACTIVE])
    return current.filter(team__owner=user).select_related("team").first()


def find_in(rows: QuerySet[Row], pk: int) -> Row:
    """One of a league's entries, fixtures, results or the like."""
    if row := rows.filter(pk=pk).first():
        return row
    raise Missing("not_found", f"This league has no such {rows.model._meta.verbose_name}.")
