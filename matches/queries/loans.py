"""What each side of a match borrows."""

from collections.abc import Sequence

import msgspec

from core.money import dollars
from games.rules.basics import SIDES, Json
from matches.models import Match, Seat
from matches.queries.teams import loadout_of, locker_for
from teams.queries.loans import Loan, Wishes, loans_for


def lends_gear(match: Match) -> bool:
    return bool(match.circuit and match.circuit.gear_loan and match.rulebook.armoury)


def wishes_of(seat: Seat, opposed: int) -> Wishes:
    """A player turns down the rest of a loan only against the gear that they saw, which was worth `opposed` then.

    Otherwise their opponent could show one loadout and field another, and leave them with next to nothing.
    """
    wishes = msgspec.convert(seat.loan.get("wishes", {}), Wishes)
    return wishes if seat.loan.get("opposed") == opposed else Wishes(wishes.picks)


def loans_now(match: Match, seats: Sequence[Seat], tables: Json | None = None) -> dict[Seat, Loan]:
    """What each seat would borrow if the match started now. The page shows this, and the start uses it."""
    if not match.circuit or not lends_gear(match) or len(seats) < len(SIDES):
        return {}
    lockers = [locker_for(match, seat.team, tables) for seat in seats]
    loadouts = [loadout_of(seat, locker) for seat, locker in zip(seats, lockers, strict=True)]
    fielded = [locker.value(carried) for locker, carried in zip(lockers, loadouts, strict=True)]
    wishes = [wishes_of(seat, opposed) for seat, opposed in zip(seats, reversed(fielded), strict=True)]
    sides = list(zip(lockers, loadouts, wishes, strict=True))
    return dict(zip(seats, loans_for(sides, match.circuit.gear_loan), strict=True))


def describe_loan(loan: Loan) -> Json:
    return {
        "fielded": loan.fielded,
        "allowance": loan.allowance,
        "worth": loan.worth,
        "borrowed": [
            {"weapon": item.weapon.slug, "counter": item.number, "picked": item.pick is not None} for item in loan.items
        ],
        **msgspec.to_builtins(loan.wishes),
    }


def describe_loans(match: Match) -> Json:
    """By side: the loan as it stands or, once the match has started, as it was made. None where gear is not lent."""
    seats = list(match.seats.all())
    if match.waiting:
        found = {seat.side: describe_loan(loan) for seat, loan in loans_now(match, seats).items()}
    else:
        found = {seat.side: seat.loan.get("made") for seat in seats}
    return {side: found.get(side) for side in SIDES}


def loan_phrases(loans: dict[Seat, Loan]) -> list[str]:
    """For the match's summary."""
    return [f"{seat.side.title()} borrows {dollars(loan.worth)} of gear" for seat, loan in loans.items() if loan.items]
