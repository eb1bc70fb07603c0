"""Taking teams into a season's circuit, and letting them go again."""

from collections.abc import Iterable

from django.db.models import Q

from leagues.models import Entry, Season
from leagues.queries.standings import gear_values
from leagues.queries.statistics import linked_teams
from teams.models import LedgerEntry, Result, Team
from teams.queries.replay import ledger_mark, replayed_balances
from teams.services.ledger import lock_teams


def is_free(team: Team, season: Season) -> bool:
    """Whether nothing but `season` has a hold on the team."""
    return team.circuit_id in (None, season.circuit_id) and not team.at_stake


def release(season: Season, entries: Iterable[Entry]) -> None:
    """Note what each team leaves with. A player's team is free again, and the league's own teams stay with it."""
    leaving = [entry for entry in entries if not entry.has_left]
    teams = lock_teams(entry.team_id for entry in leaving)
    gear, mark = gear_values(season), ledger_mark()
    for entry in leaving:
        team = teams[entry.team_id]
        entry.left_mark, entry.final_name = mark, team.name
        entry.final_money, entry.final_gear = team.money, gear.get(team.pk, 0)
    Entry.objects.bulk_update(leaving, ["left_mark", "final_name", "final_money", "final_gear"], batch_size=200)
    Team.objects.filter(pk__in=teams, owner__isnull=False).update(circuit=None)


def take_back(season: Season) -> bool:
    """Undo a finished season's release, provided that none of its teams has moved on."""
    if season.league.seasons.filter(number__gt=season.number).exists():
        return False
    entries = list(season.entrants())
    teams = lock_teams(entry.team_id for entry in entries)
    since = min((entry.left_mark or 0 for entry in entries), default=0)
    elsewhere = LedgerEntry.objects.filter(team__in=teams, pk__gt=since, result__isnull=False)
    if elsewhere.exclude(result__circuit=season.circuit).exists() or not all(
        is_free(team, season) for team in teams.values()
    ):
        return False
    Team.objects.filter(pk__in=teams).update(circuit=season.circuit)
    season.entrants().update(left_mark=None, champion=False)
    return True


def refresh_final_money(season: Season, result: Result) -> None:
    """A team that has left a season shows what it would have left with, in this league or any later one."""
    linked = linked_teams(season)
    gone = Entry.objects.filter(team__in=linked, left_mark__gte=result.ledger_mark).select_related("season")
    departures: dict[tuple[int | None, int], list[Entry]] = {}
    for entry in gone:
        departures.setdefault((entry.left_mark, entry.season.circuit_id), []).append(entry)
    for (mark, circuit), entries in departures.items():
        balances = replayed_balances(
            LedgerEntry.objects.filter(team__in=linked, result=None, pk__lte=mark),
            Result.objects.filter(Q(ledger_mark__lt=mark) | Q(circuit=circuit, ledger_mark=mark), blue__in=linked),
        )
        for entry in entries:
            entry.final_money = balances[entry.team_id]
        Entry.objects.bulk_update(entries, ["final_money"], batch_size=200)
