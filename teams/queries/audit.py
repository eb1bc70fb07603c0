"""The audit behind `paperworlds check_books`."""

from collections import Counter
from collections.abc import Iterator

from core.money import dollars
from teams.models import LedgerEntry, Result, Team
from teams.queries.replay import replayed_balances
from teams.queries.settlement import count_records


def faults() -> Iterator[str]:
    """A sentence for each way in which a team's money or record disagrees with its history."""
    entries = list(LedgerEntry.objects.defer("note", "created_at"))
    results = list(Result.objects.all())
    sums: Counter[int] = Counter()
    broken_chains = set()
    for entry in entries:
        sums[entry.team_id] += entry.amount
        if entry.balance != sums[entry.team_id]:
            broken_chains.add(entry.team_id)
    replayed = replayed_balances(LedgerEntry.objects.all(), Result.objects.all())
    records = count_records(results)
    for team in Team.objects.all():
        who, has = f"Team {team.pk} ({team.name})", dollars(team.money)
        if team.money != sums[team.pk]:
            yield f"{who} has {has}, but its ledger adds up to {dollars(sums[team.pk])}."
        elif team.money != replayed[team.pk]:
            yield f"{who} has {has}, but replaying its results gives {dollars(replayed[team.pk])}."
        if team.pk in broken_chains:
            yield f"{who} has a ledger row whose balance does not follow from the rows before it."
        for column in ("wins", "draws", "losses"):
            if getattr(team, column) != records[team.pk, column]:
                yield f"{who} shows {getattr(team, column)} {column}, but its results give {records[team.pk, column]}."
