"""What a result is worth: the winner takes the loser's money, and the loser gets a grant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from teams.models import LedgerEntry, Result

Kind = LedgerEntry.Kind


class Transfer(NamedTuple):
    team: int
    kind: LedgerEntry.Kind
    amount: int


def is_for_stakes(result: Result) -> bool:
    """Whether its teams' money was at risk, so that the gear they then had can no longer be returned."""
    return result.moves_money and not result.void and result.winner != Result.Winner.NEITHER


def transfers(result: Result, balances: Mapping[int, int]) -> list[Transfer]:
    """The money that `result` moves, given each team's balance just before it."""
    if result.void or not result.moves_money or result.winner not in ("blue", "red"):
        return []
    winner, loser = (result.blue_id, result.red_id) if result.winner == "blue" else (result.red_id, result.blue_id)
    prize = max(balances[loser], 0)
    every = [
        Transfer(winner, Kind.WINNINGS, prize),
        Transfer(winner, Kind.PURSE, result.purse),
        Transfer(loser, Kind.LOSS, -prize),
        Transfer(loser, Kind.GRANT, result.losers_grant),
    ]
    return [transfer for transfer in every if transfer.amount]


def count_records(results: Iterable[Result]) -> Counter[tuple[int, str]]:
    """How many `wins`, `draws` and `losses` each team has in these results."""
    return Counter(mark for result in results for mark in record_columns(result))


def record_columns(result: Result) -> Iterator[tuple[int, str]]:
    if result.void:
        return
    for side, pk in (("blue", result.blue_id), ("red", result.red_id)):
        yield pk, "draws" if result.winner == "draw" else "wins" if result.winner == side else "losses"
