"""How a finished match counts today. `Match.winner` is what happened on the board, which an organiser may overrule."""

from core.money import dollars
from games.rules.basics import SIDES, Json
from matches.models import Match
from teams.models import LedgerEntry

RULINGS = {
    None: "The result has since been voided, and counts for neither team.",
    "blue": "The result has since been corrected to a win for Blue.",
    "red": "The result has since been corrected to a win for Red.",
    "draw": "The result has since been corrected to a draw.",
    "neither": "The result has since been corrected to a forfeit by both teams.",
}


def standing_winner(match: Match) -> str | None:
    """None if the match is not over, or its result was voided."""
    if match.result is None:
        return match.winner or None
    return None if match.result.void else match.result.winner


def describe_result(match: Match, played: str) -> Json:
    """`played` is the rules' sentence for how the game ended."""
    seats, winner = match.seats.all(), standing_winner(match)
    overruled = winner != match.winner
    entries = list(match.result.entries.all()) if match.result and match.rulebook.armoury else None
    return {
        "winner": winner,
        "reason": match.reason,
        "text": f"{RULINGS[winner]} On the board: {played}" if overruled else played,
        "overruled": overruled,
        "money": None if entries is None else _money(match, entries),
        "payout": None if entries is None else _payout(match, entries),
        "tally": [piece for seat in seats for piece in seat.tally],
        "rolls": {seat.side: seat.rolls for seat in seats},
        "secret": match.secret,
    }


def _money(match: Match, entries: list[LedgerEntry]) -> Json:
    """What the result has moved in all, and each balance just after its latest row."""
    money = {}
    for seat in match.seats.all():
        own = [entry for entry in entries if entry.team_id == seat.team_id]
        balance = own[-1].balance if own else seat.balance
        money[seat.side] = {"change": sum(entry.amount for entry in own), "balance": balance}
    return money


def _payout(match: Match, entries: list[LedgerEntry]) -> str:
    """A loser with little to lose ends up richer, which needs explaining."""
    result = match.result
    assert result is not None
    amounts = {entry.kind: entry.amount for entry in entries}
    if LedgerEntry.Kind.CORRECTION in amounts:
        return "The money has been corrected to match."
    if result.void or not result.moves_money or result.winner not in SIDES:
        return "No money changes hands."
    loser = "red" if result.winner == "blue" else "blue"
    prize, purse = amounts.get(LedgerEntry.Kind.WINNINGS), amounts.get(LedgerEntry.Kind.PURSE)
    taken = f"takes the loser's {dollars(prize)}" if prize else "finds no money to take"
    if purse:
        taken += f" {'and' if prize else 'but wins'} a purse of {dollars(purse)}"
    left = dollars(_money(match, entries)[loser]["balance"])
    return f"{result.winner.title()} {taken}, and {loser.title()} starts again with {left}."
