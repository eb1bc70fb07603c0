"""Who may see a league, and who may change it."""

from typing import TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare

from accounts.models import User
from core.refusals import Conflict, Forbidden, Missing
from leagues.models import Entry, League, Season

Visitor = User | AnonymousUser
Row = TypeVar("Row", bound=Model)


def leagues_of(user: User) -> QuerySet[League]:
    """The leagues that `user` organises or has had a team in."""
    return League.objects.filter(Q(pk__in=user.organised_leagues.values("pk")) | _played_in(user))


def own_leagues(user: Visitor) -> QuerySet[League]:
    """Those of `leagues_of` that `user` may read, which leaves out a private one that they were removed from."""
    if not user.is_authenticated:
        return League.objects.none()
    shut = League.objects.filter(Q(public=False) | Q(hidden=True), removed_players=user).exclude(organisers=user)
    return leagues_of(user).exclude(pk__in=shut.values("pk"))


def _played_in(user: User) -> Q:
    entered = Entry.objects.filter(team__owner=user).values("season__league")
    replaced = Entry.objects.filter(former_teams__owner=user).values("season__league")
    return Q(pk__in=entered) | Q(pk__in=replaced)


def visible_leagues(user: Visitor) -> QuerySet[League]:
    """A hidden league is left to those who are in it, and to the site's owner if it was public."""
    public = Q(public=True) if user.is_superuser else Q(public=True, hidden=False)
    return League.objects.filter(public | Q(pk__in=own_leagues(user).values("pk")))


def listed_leagues() -> QuerySet[League]:
    """Those offered to strangers. One whose organisers have all been deactivated is not."""
    organisers = League.organisers.through.objects.filter(league=OuterRef("pk"))
    shut_out = Exists(organisers) & ~Exists(organisers.filter(user__is_active=True))
    return League.objects.filter(~shut_out, public=True, hidden=False, archived=False)


def _circuits_hidden_from(user: Visitor) -> Q:
    hidden_seasons = Season.objects.exclude(league__in=visible_leagues(user).values("pk"))
    return Q(pk__in=hidden_seasons.values("circuit"))


# Teams and matches know a season only as a circuit. `teams.access` finds this by name, and so gives the same answer.
HIDDEN_CIRCUITS = _circuits_hidden_from


def find_league(user: Visitor, pk: int, invitation: str = "") -> League:
    """To a stranger with no invitation, a private league looks just like one that does not exist."""
    league = League.objects.filter(pk=pk).first()
    if league and (is_welcome(league, invitation) or visible_leagues(user).filter(pk=pk).exists()):
        return league
    raise Missing("no_such_league", "There is no such league, or it is private and you are not in it.")


def is_welcome(league: League, invitation: str) -> bool:
    if league.hidden:
        return False
    return league.public or (invitation.isascii() and constant_time_compare(invitation, league.invitation))


def league_invited_to(key: str) -> League | None:
    return League.objects.filter(invitation=key, hidden=False).first()


def _is_live_invitation(key: str) -> bool:
    league = league_invited_to(key)
    return league is not None and not league.archived


# `accounts.services.admission` finds this by name.
ADMITS = _is_live_invitation


def require_not_hidden(league: League) -> None:
    """For whatever would show the league to somebody new."""
    if league.hidden:
        raise Forbidden("hidden", f"The site's owner has hidden {league.name}, so nobody new can be brought into it.")


def require_not_archived(league: League) -> None:
    if league.archived:
        raise Conflict("archived", f"{league.name} is archived. Its organisers can bring it back.")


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
    # A guest who signs in may bring a second team. The one that is playing comes first.
    return current.filter(team__owner=user).select_related("team").order_by("status", "seed", "pk").first()


def has_left(user: User, season: Season) -> bool:
    """Whether a team of theirs has withdrawn from the season or been replaced in it."""
    withdrawn = Q(team__owner=user, status__in=[Entry.Status.WITHDRAWN, Entry.Status.ANNULLED])
    return season.entries.filter(withdrawn | Q(former_teams__owner=user)).exists()


def may_have_calendar(user: Visitor, league: League, invitation: str = "") -> bool:
    """The feed's address works without a login, so a private league gives it only to those who are still in it."""
    if league.hidden:
        return False
    if is_welcome(league, invitation) or is_organiser(user, league):
        return True
    season = league.season
    entry = own_entry(user, season)
    return isinstance(user, User) and entry is not None and (entry.active or not has_left(user, season))


def find_in(rows: QuerySet[Row], pk: int) -> Row:
    """One of a league's entries, fixtures, results or the like."""
    if row := rows.filter(pk=pk).first():
        return row
    raise Missing("not_found", f"This league has no such {rows.model._meta.verbose_name}.")
