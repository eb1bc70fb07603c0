"""Recording games that count, and settling them. One game or ten thousand take the same few queries."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from core.refusals import Refusal
from teams.models import Circuit, LedgerEntry, Result, Team
from teams.queries.replay import ledger_mark
from teams.queries.settlement import Kind, is_for_stakes, record_columns, transfers
from teams.services.ledger import lock_teams, new_entry
from teams.services.shop import close_returns

NOTES = {
    Kind.WINNINGS: "Won from {}",
    Kind.PURSE: "Purse for beating {}",
    Kind.LOSS: "Lost to {}",
    Kind.GRANT: "Grant after losing to {}",
}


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
    """Record one game. `blue` and `red` are not refreshed, but the result's own two teams are up to date."""
    result = Result(
        blue=blue,
        red=red,
        winner=winner,
        kind=kind,
        blue_kills=blue_kills,
        red_kills=red_kills,
        moves_money=moves_money,
        played_at=played_at or timezone.now(),
    )
    record_results(circuit, [result])
    return result


@transaction.atomic
def record_results(circuit: Circuit | None, results: Sequence[Result]) -> None:
    """Save and settle new results, in order. Each then holds its two teams as they stand at the end."""
    teams = lock_teams({pk for result in results for pk in (result.blue_id, result.red_id)})
    # The teams are locked, so none of their dealings can fall between two of these results.
    mark = ledger_mark()
    entries = []
    for result in results:
        result.blue, result.red = teams[result.blue_id], teams[result.red_id]
        result.circuit, result.ledger_mark = circuit, mark
        entries += _settle(result)
        add_to_records(teams, result, 1)
    Result.objects.bulk_create(results)
    LedgerEntry.objects.bulk_create(entries)
    save_totals(teams)
    for_stakes = [result for result in results if is_for_stakes(result)]
    close_returns({team for result in for_stakes for team in (result.blue, result.red)})


def check_winner(winner: str) -> None:
    if winner not in Result.Winner.values:
        raise Refusal("bad_winner", "The winner must be blue, red, draw or neither.")


def add_to_records(teams: Mapping[int, Team], result: Result, times: int) -> None:
    """Count the result in its teams' wins, draws and losses, or with -1 take it out. Follow with `save_totals`."""
    for pk, column in record_columns(result):
        setattr(teams[pk], column, getattr(teams[pk], column) + times)


def save_totals(teams: Mapping[int, Team]) -> None:
    # An upsert, because `bulk_update` spends seconds building a CASE for every cell.
    columns = ["money", "wins", "draws", "losses"]
    Team.objects.bulk_create(teams.values(), update_conflicts=True, update_fields=columns, unique_fields=["pk"])


def _settle(result: Result) -> list[LedgerEntry]:
    """Move the money between the result's two teams, and return the ledger rows that are still to be saved."""
    blue, red, circuit = result.blue, result.red, result.circuit
    if blue == red:
        raise Refusal("same_team", f"{blue.name} cannot play itself.")
    check_winner(result.winner)
    armoury = blue.rulebook.armoury
    result.losers_grant = (circuit or armoury).losers_grant if armoury else 0
    result.purse = circuit.purse if circuit and armoury else 0
    entries = []
    for transfer in transfers(result, {blue.pk: blue.money, red.pk: red.money}):
        team, opponent = (blue, red) if transfer.team == blue.pk else (red, blue)
        entries.append(new_entry(team, transfer.kind, transfer.amount, NOTES[transfer.kind].format(opponent), result))
    return entries
