"""Putting a league away, and deleting one."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Notice, User
from core.refusals import Conflict
from leagues.access import require_organiser
from leagues.models import Entry, Fixture, League, LogEntry, Report, Round
from leagues.queries.seasons import has_played
from leagues.services.locking import changing, lock_league, organising
from leagues.services.log import note
from leagues.services.seasons import abandon
from matches.broadcast import announce_change
from matches.models import Match
from matches.services.seating import cancel_all
from teams.models import Circuit, Team
from teams.services.archiving import bury

DELETED = "a deleted league"


def archive_league(user: User, league: League, archived: bool = True, *, end_season: bool = False) -> None:
    """A running season holds its players' teams, so it has to end. That is an act, and can be taken back."""
    require_organiser(user, league)
    season = league.season
    with changing(season):
        if league.archived == archived:
            return
        if season != league.season:
            raise Conflict("new_season", "A new season has just been opened, so nothing was changed.")
        if archived and not season.finished:
            if not end_season:
                raise Conflict("season_running", f"{season} is not over, and archiving the league would end it.")
            if Match.objects.filter(circuit=season.circuit_id, status=Match.Status.LIVE).exists():
                raise Conflict("being_played", "One of its games is being played. Wait for it, or call it off first.")
            with organising(user, season):
                note(season, user, f"Ended {season}, to archive the league.")
                abandon(season)
        league.archived = archived
        league.save(update_fields=["archived"])
        Team.objects.filter(circuit__season__league=league, on_paper=True).update(archived=archived)
        note(season, user, "Archived the league." if archived else "Brought the league back from the archive.")


@transaction.atomic
def delete_league(user: User, league: League) -> None:
    require_organiser(user, league)
    lock_league(league)
    list(Match.objects.filter(circuit__season__league=league).select_for_update(no_key=True, of=["self"]).values("pk"))
    if has_played(league):
        raise Conflict("has_played", f"Games have been played in {league}, so it stays. Archive it instead.")
    remove_league(league)


def remove_league(league: League) -> None:
    """For a caller that has checked who is asking, and holds the league's lock.

    Results, finished matches and ledgers stay, under circuits that have lost their name. Players' teams go free.
    """
    seasons = list(league.seasons.values_list("pk", flat=True))
    circuits = list(league.seasons.values_list("circuit", flat=True))
    entries = Entry.objects.filter(season__in=seasons)
    cancel_all(Match.objects.filter(circuit__in=circuits))
    teams = Team.objects.filter(
        Q(circuit__in=circuits) | Q(pk__in=entries.values("team")) | Q(pk__in=entries.values("former_teams"))
    )
    owners = dict(teams.select_for_update(no_key=True).values_list("pk", "owner"))
    bury([team for team, owner in owners.items() if owner is None])
    Team.objects.filter(circuit__in=circuits, owner__isnull=False).update(circuit=None)
    Circuit.objects.filter(pk__in=circuits).update(name=DELETED, url="", sealed=not league.open_to_all)
    Circuit.keepers.through.objects.filter(circuit__in=circuits).delete()
    Notice.objects.filter(path__startswith=league.get_absolute_url()).delete()
    for model in (Report, Fixture, Round, Entry, LogEntry):
        model._default_manager.filter(season__in=seasons).delete()
    league.imported_sheets.all().delete()
    league.seasons.all().delete()
    League.objects.filter(pk=league.pk).delete()
    announce_change(*(f"season:{pk}" for pk in seasons), *(f"player:{pk}" for pk in set(owners.values()) if pk))
