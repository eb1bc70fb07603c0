"""Works every balance out afresh from purchases, fines and results, in the order they happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import Max, Q

from teams.models import LedgerEntry, Result
from teams.queries.settlement import transfers


def replay(entries: Iterable[LedgerEntry], results: Iterable[Result]) -> Iterator[tuple[Result | None, dict[int, int]]]:
    """Yields each result with the balances just after it, then `None` with the final ones, all in one dict."""
    balances: dict[int, int] = defaultdict(int)
    events: list[LedgerEntry | Result] = [*(entry for entry in entries if entry.result_id is None), *results]
    for event in sorted(events, key=_when):
        if isinstance(event, LedgerEntry):
            balances[event.team_id] += event.amount
            continue
        for transfer in transfers(event, balances):
            balances[transfer.team] += transfer.amount
        yield event, balances
    yield None, balances


def replayed_balances(entries: Iterable[LedgerEntry], results: Iterable[Result]) -> dict[int, int]:
    *_, (_, balances) = replay(entries, results)
    return balances


def _when(event: LedgerEntry | Result) -> tuple[int, int]:
    """A result comes just after the row that it marks, and after earlier results with the same mark."""
    return (event.pk, 0) if isinstance(event, LedgerEntry) else (event.ledger_mark, event.pk)


def linked_to(teams: set[int]) -> set[int]:
    """These teams, and all that a chain of games links to them. No other's money can have mixed with theirs."""
    found: set[int] = set()
    fresh = teams
    while fresh:
        found |= fresh
        games = Result.objects.filter(Q(blue__in=fresh) | Q(red__in=fresh))
        fresh = {team for pair in games.order_by().values_list("blue", "red").distinct() for team in pair} - found
    return found


def ledger_mark() -> int:
    """The id of the newest row in any team's ledger.

    Ids only grow, so something that saves this mark can later tell which rows came before it and which came after.
    """
    return LedgerEntry.objects.aggregate(last=Max("pk"))["last"] or 0
