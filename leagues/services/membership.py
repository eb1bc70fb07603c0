"""Taking teams into a season's circuit, and letting them go again."""

from collections.abc import Iterable

from leagues.models import Entry, Season
from leagues.queries.standings import gear_values
from teams.models import LedgerEntry, Team
from teams.queries.replay import ledger_mark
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
