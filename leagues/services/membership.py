"""Taking teams into a season's circuit, and letting them go again."""

from collections.abc import Collection

from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from leagues.models import Entry, Season
from leagues.queries.statistics import linked_teams
from teams.models import Equipment, LedgerEntry, Result, Team
from teams.queries.replay import ledger_mark, replayed_balances
from teams.services.ledger import lock_teams


def is_free(team: Team, season: Season) -> bool:
    """Whether nothing but `season` has a hold on the team."""
    return team.circuit_id in (None, season.circuit_id) and not (team.at_stake or team.archived or team.deleted)


def release(entries: QuerySet[Entry]) -> None:
    """Note what each team leaves with. A player's team is free again, and the league's own teams stay with it."""
    leaving = entries.filter(left_mark=None)
    teams = Team.objects.filter(pk__in=list(leaving.values_list("team", flat=True)))
    list(teams.select_for_update(no_key=True).values_list("pk"))
    team = Team.objects.filter(pk=OuterRef("team"))
    gear = Equipment.objects.filter(team=OuterRef("team"), returned_at=None).order_by().values("team")
    leaving.update(
        left_mark=ledger_mark(),
        final_name=Subquery(team.values("name")),
        final_money=Subquery(team.values("money")),
        final_gear=Coalesce(Subquery(gear.annotate(paid=Sum("price_paid")).values("paid")), 0),
    )
    teams.filter(owner__isnull=False).update(circuit=None)


def reopen_entries(season: Season) -> bool:
    """Undo a finished season's release, provided that none of its teams has moved on."""
    if season.league.seasons.filter(number__gt=season.number).exists():
        return False
    staying = season.entries.filter(status__in=[Entry.Status.ACTIVE, Entry.Status.PENDING])
    entries = list(staying)
    teams = lock_teams(entry.team_id for entry in entries)
    since = min((entry.left_mark or 0 for entry in entries), default=0)
    elsewhere = LedgerEntry.objects.filter(team__in=teams, pk__gt=since, result__isnull=False)
    if elsewhere.exclude(result__circuit=season.circuit).exists() or not all(
        is_free(team, season) for team in teams.values()
    ):
        return False
    Team.objects.filter(pk__in=teams).update(circuit=season.circuit)
    staying.update(left_mark=None, champion=False)
    return True


def played_since(teams: Collection[int], mark: int) -> QuerySet[Result]:
    """These teams' games for stakes since that ledger mark."""
    games = Result.objects.filter(ledger_mark__gte=mark, void=False, moves_money=True)
    return games.filter(Q(blue__in=teams) | Q(red__in=teams))


def refresh_final_money(season: Season, result: Result) -> None:
    """A team that has left a season shows what it would have left with, in this league or any later one."""
    gone = Entry.objects.filter(left_mark__gte=result.ledger_mark).select_related("season")
    if not gone.exists():
        return
    linked = linked_teams(season)
    departures: dict[tuple[int | None, int], list[Entry]] = {}
    for entry in gone.filter(team__in=linked):
        departures.setdefault((entry.left_mark, entry.season.circuit_id), []).append(entry)
    for (mark, circuit), entries in departures.items():
        balances = replayed_balances(
            LedgerEntry.objects.filter(team__in=linked, pk__lte=mark),
            Result.objects.filter(Q(ledger_mark__lt=mark) | Q(circuit=circuit, ledger_mark=mark), blue__in=linked),
        )
        changed = [entry for entry in entries if entry.final_money != balances[entry.team_id]]
        for entry in changed:
            entry.final_money = balances[entry.team_id]
        Entry.objects.bulk_update(changed, ["final_money"], batch_size=200)
