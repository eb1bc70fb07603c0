"""How a finished match counts today. `Match.winner` is what happened on the board, which an organiser may overrule."""

from typing import NamedTuple

from django.db.models import Q

from core.money import dollars
from games.rules.basics import SIDES, Json
from matches.models import Match
from teams.models import LedgerEntry, Result
from teams.queries.replay import linked_to, replayed_balances
from teams.queries.settlement import Transfer, transfers

RULINGS = {
    None: "The result has since been voided, and counts for neither team.",
    "blue": "The result has since been corrected to a win for Blue.",
    "red": "The result has since been corrected to a win for Red.",
    "draw": "The result has since been corrected to a draw.",
    "neither": "The result has since been corrected to a forfeit by both teams.",
}


class Settlement(NamedTuple):
    transfers: list[Transfer]
    # Just after the game, by team.
    balances: dict[int, int]


def standing_winner(match: Match) -> str | None:
    """None if the match is not over, or its result was voided."""
    if match.result is None:
        return match.winner or None
    return None if match.result.void else match.result.winner


def describe_result(match: Match, played: str) -> Json:
    """`played` is the rules' sentence for how the game ended."""
    seats, winner = match.seats.all(), standing_winner(match)
    overruled = winner != match.winner
    money = payout = None
    if match.result and match.rulebook.armoury:
        settlement = _settlement(match, match.result)
        money, payout = _money(match, settlement), _payout(match.result, settlement)
    return {
        "winner": winner,
        "reason": match.reason,
        "text": f"{RULINGS[winner]} On the board: {played}" if overruled else played,
        "overruled": overruled,
        "money": money,
        "payout": payout,
        "tally": [piece for seat in seats for piece in seat.tally],
        "rolls": {seat.side: seat.rolls for seat in seats},
        "secret": match.secret,
    }


def _settlement(match: Match, result: Result) -> Settlement:
    if result.corrections.exists():
        return _settled_again(result)
    paid = [Transfer(row.team_id, LedgerEntry.Kind(row.kind), row.amount) for row in result.entries.all()]
    return Settlement(paid, {seat.team_id: seat.balance or 0 for seat in match.seats.all()})


def _settled_again(result: Result) -> Settlement:
    """A correction's ledger rows mix this game with every later one that it reached, so the game is worked out anew."""
    teams = linked_to({result.blue_id, result.red_id})
    mark = result.ledger_mark
    dealings = LedgerEntry.objects.filter(team__in=teams, result=None, pk__lte=mark).only("team", "amount", "result")
    earlier = Result.objects.filter(Q(ledger_mark__lt=mark) | Q(ledger_mark=mark, pk__lt=result.pk), blue__in=teams)
    balances = replayed_balances(dealings, earlier)
    due = transfers(result, balances)
    for transfer in due:
        balances[transfer.team] += transfer.amount
    return Settlement(due, balances)


def _money(match: Match, settlement: Settlement) -> Json:
    return {
        seat.side: {
            "change": sum(transfer.amount for transfer in settlement.transfers if transfer.team == seat.team_id),
            "balance": settlement.balances[seat.team_id],
        }
        for seat in match.seats.all()
    }


def _payout(result: Result, settlement: Settlement) -> str:
    """A loser with little to lose ends up richer, which needs explaining."""
    if result.void or not result.moves_money or result.winner not in SIDES:
        return "No money changes hands."
    loser, losing_team = ("red", result.red_id) if result.winner == "blue" else ("blue", result.blue_id)
    amounts = {transfer.kind: transfer.amount for transfer in settlement.transfers}
    prize, purse = amounts.get(LedgerEntry.Kind.WINNINGS), amounts.get(LedgerEntry.Kind.PURSE)
    taken = f"takes the loser's {dollars(prize)}" if prize else "finds no money to take"
    if purse:
        taken += f" {'and' if prize else 'but wins'} a purse of {dollars(purse)}"
    if not settlement.balances[losing_team]:
        return f"{result.winner.title()} {taken}."
    left = dollars(settlement.balances[losing_team])
    return f"{result.winner.title()} {taken}, and {loser.title()} starts again with {left}."
