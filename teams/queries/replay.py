"""Works every balance out afresh from purchases, fines and results, in the order they happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, cast

from django.db.models import Max, QuerySet

from teams.models import LedgerEntry, Result
from teams.queries.settlement import transfers

# All that a replay reads of a ledger row and of a result.
DEALING = ("pk", "team_id", "amount", "result_id")
SETTLEMENT = ("pk", "ledger_mark", "blue_id", "red_id", "winner", "void", "moves_money", "purse", "losers_grant")


def replay(entries: Iterable[LedgerEntry], results: Iterable[Result]) -> Iterator[tuple[Result | None, dict[int, int]]]:
    """Yields each result with the balances just after it, then `None` with the final ones, all in one dict."""
    balances: dict[int, int] = defaultdict(int)
    # A result comes just after the row that it marks, and after earlier results with the same mark.
    events: list[tuple[int, int, Any]] = [(entry.pk, 0, entry) for entry in entries if entry.result_id is None]
    events += [(result.ledger_mark, result.pk, result) for result in results]
    for _, is_result, event in sorted(events):
        if not is_result:
            balances[event.team_id] += event.amount
            continue
        for transfer in transfers(event, balances):
            balances[transfer.team] += transfer.amount
        yield event, balances
    yield None, balances


def replayed_balances(entries: QuerySet[LedgerEntry], results: QuerySet[Result]) -> dict[int, int]:
    """It reads plain rows, because a correction holds the write lock and models take five times as long to build."""
    dealings = entries.filter(result=None).order_by().values_list(*DEALING, named=True)
    games = results.filter(void=False).exclude(winner="draw").order_by().values_list(*SETTLEMENT, named=True)
    *_, (_, balances) = replay(cast(Iterable[LedgerEntry], dealings), cast(Iterable[Result], games))
    return balances


def linked_to(teams: set[int]) -> set[int]:
    """These teams, and all that a chain of games links to them. No other's money can have mixed with theirs."""
    found: set[int] = set()
    fresh = teams
    while fresh:
        found |= fresh
        games = Result.objects.order_by()
        as_blue, as_red = (
            games.filter(blue__in=fresh).values_list("red"),
            games.filter(red__in=fresh).values_list("blue"),
        )
        fresh = {team for (team,) in as_blue.union(as_red)} - found
    return found


def ledger_mark() -> int:
    """The id of the newest row in any team's ledger.

    Ids only grow, so something that saves this mark can later tell which rows came before it and which came after.
    """
    return LedgerEntry.objects.aggregate(last=Max("pk"))["last"] or 0
