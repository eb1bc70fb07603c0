"""Many teams or results in a few queries, since a long import would hold up every match on SQLite.

Each function saves exactly what its one-at-a-time namesake would. Call them inside a transaction.
"""

from collections.abc import Sequence

from teams.ledger import ledger_mark, lock_teams
from teams.models import Circuit, LedgerEntry, Result, Team
from teams.results import NOTES, count_records, transfers
from teams.shop import close_returns


def create_teams(circuit: Circuit, teams: Sequence[Team]) -> None:
    """Save new teams, whose names and rosters the caller has checked, with their starting money."""
    starts = [
        _entry(team, LedgerEntry.Kind.START, circuit.starting_money, "Starting money")
        for team in teams
        if team.rulebook.armoury
    ]
    Team.objects.bulk_create(teams)
    LedgerEntry.objects.bulk_create(starts)


def record_results(circuit: Circuit, results: Sequence[Result]) -> None:
    """Save and settle new results, in order. Each then holds its two teams as they stand at the end."""
    teams = lock_teams({pk for result in results for pk in (result.blue_id, result.red_id)})
    # The teams are locked, so none of their dealings can fall between two of these results.
    mark = ledger_mark()
    entries = []
    for result in results:
        blue, red = result.blue, result.red = teams[result.blue_id], teams[result.red_id]
        result.circuit, result.ledger_mark = circuit, mark
        result.losers_grant, result.purse = (circuit.losers_grant, circuit.purse) if blue.rulebook.armoury else (0, 0)
        for pk, kind, amount in transfers(result, {blue.pk: blue.money, red.pk: red.money}):
            entries.append(_entry(teams[pk], kind, amount, NOTES[kind].format(red if pk == blue.pk else blue), result))
    for (pk, column), count in count_records(results).items():
        setattr(teams[pk], column, getattr(teams[pk], column) + count)
    Result.objects.bulk_create(results)
    LedgerEntry.objects.bulk_create(entries)
    # An upsert, because `bulk_update` spends seconds building a CASE for every cell.
    columns = ["money", "wins", "draws", "losses"]
    Team.objects.bulk_create(teams.values(), update_conflicts=True, update_fields=columns, unique_fields=["pk"])
    close_returns(list(teams.values()))


def _entry(team: Team, kind: str, amount: int, note: str, result: Result | None = None) -> LedgerEntry:
    team.money += amount
    return LedgerEntry(team=team, kind=kind, amount=amount, balance=team.money, note=note, result=result)
