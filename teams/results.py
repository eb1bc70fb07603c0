"""Recording a game that counts: the winner takes the loser's money, and the loser gets a grant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.refusals import Refusal
from teams.ledger import ledger_mark, lock_teams, post
from teams.models import Circuit, LedgerEntry, Result, Team
from teams.shop import close_returns

Kind = LedgerEntry.Kind
NOTES = {
    Kind.WINNINGS: "Won from {}",
    Kind.PURSE: "Purse for beating {}",
    Kind.LOSS: "Lost to {}",
    Kind.GRANT: "Grant after losing to {}",
}


class Transfer(NamedTuple):
    team: int
    kind: LedgerEntry.Kind
    amount: int


@transaction.atomic
def record_result(
    blue: Team,
    red: Team,
    winner: str,
    *,
    kind: str,
    circuit: Circuit | None = None,
    blue_kills: int = 0,
    red_kills: int = 0,
    moves_money: bool = True,
    played_at: datetime | None = None,
) -> Result:
    """Save the result, settle it and update both records. `blue` and `red` are not refreshed; the result's own are."""
    if blue.pk == red.pk:
        raise Refusal("same_team", f"{blue.name} cannot play itself.")
    check_winner(winner)
    teams = lock_teams([blue.pk, red.pk])
    armoury = blue.rulebook.armoury
    result = Result.objects.create(
        circuit=circuit,
        blue=teams[blue.pk],
        red=teams[red.pk],
        winner=winner,
        kind=kind,
        blue_kills=blue_kills,
        red_kills=red_kills,
        moves_money=moves_money,
        losers_grant=(circuit or armoury).losers_grant if armoury else 0,
        purse=circuit.purse if circuit and armoury else 0,
        ledger_mark=ledger_mark(),
        played_at=played_at or timezone.now(),
    )
    for transfer in transfers(result, {pk: team.money for pk, team in teams.items()}):
        opponent = red if transfer.team == blue.pk else blue
        post(teams[transfer.team], transfer.kind, transfer.amount, NOTES[transfer.kind].format(opponent), result)
    add_to_records(teams, result, 1)
    if winner != Result.Winner.NEITHER and moves_money:
        close_returns([blue, red])
    return result


def check_winner(winner: str) -> None:
    if winner not in Result.Winner.values:
        raise Refusal("bad_winner", "The winner must be blue, red, draw or neither.")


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


def add_to_records(teams: Mapping[int, Team], result: Result, times: int) -> None:
    for pk, column in _marks(result):
        setattr(teams[pk], column, getattr(teams[pk], column) + times)
        teams[pk].save(update_fields=[column])


def count_records(results: Iterable[Result]) -> Counter[tuple[int, str]]:
    """How many `wins`, `draws` and `losses` each team has in these results."""
    return Counter(mark for result in results for mark in _marks(result))


def _marks(result: Result) -> Iterator[tuple[int, str]]:
    if result.void:
        return
    for side, pk in (("blue", result.blue_id), ("red", result.red_id)):
        yield pk, "draws" if result.winner == "draw" else "wins" if result.winner == side else "losses"
