"""Works every balance out afresh from purchases, fines and results, in the order they happened."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, cast

from django.db import connection
from django.db.models import Max, QuerySet

from teams.models import LedgerEntry, Result
from teams.queries.settlement import transfers

# All that a replay reads of a ledger row and of a result.
DEALING = ("pk", "team_id", "amount", "result_id")
SETTLEMENT = ("pk", "ledger_mark", "blue_id", "red_id", "winner", "void", "moves_money", "purse", "losers_grant")
LINKED = """
    WITH RECURSIVE linked(team) AS (
        SELECT id FROM teams_team WHERE id IN ({slots})
        UNION
        SELECT CASE WHEN blue_id = team THEN red_id ELSE blue_id END
        FROM linked JOIN teams_result ON blue_id = team OR red_id = team
    )
    SELECT team FROM linked
"""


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
    if not teams:
        return set()
    # In SQL, because the ORM would need a query for each link, and a chain can be thousands long.
    with connection.cursor() as cursor:
        cursor.execute(LINKED.format(slots=", ".join(["%s"] * len(teams))), list(teams))
        return {team for (team,) in cursor.fetchall()}


def ledger_mark() -> int:
    """The id of the newest row in any team's ledger.

    Ids only grow, so something that saves this mark can later tell which rows came before it and which came after.
    """
    return LedgerEntry.objects.aggregate(last=Max("pk"))["last"] or 0
