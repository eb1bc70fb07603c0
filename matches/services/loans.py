"""Choosing what to borrow for a match."""

from collections.abc import Callable

import msgspec
from django.db import transaction

from accounts.models import User
from core.money import dollars
from core.refusals import Conflict, Refusal
from matches.models import Match
from matches.queries.loans import loans_now
from matches.services.seating import lock_match, own_seats, require_waiting, save_and_announce, seats_with_teams_locked
from teams.queries.loans import MOST_PICKS, Loan, Pick, Wishes


def set_wishes(user: User, match: Match, wishes: Wishes) -> Match:
    return _change(user, match, lambda _: wishes)


def add_pick(user: User, match: Match, pick: Pick) -> Match:
    return _change(user, match, lambda wishes: Wishes((*wishes.picks, pick), wishes.fill))


def remove_pick(user: User, match: Match, pick: Pick) -> Match:
    """A pick that has already gone is no error, since the player wanted it gone."""

    def without(wishes: Wishes) -> Wishes:
        picks = list(reversed(wishes.picks))
        if pick in picks:
            picks.remove(pick)
        return Wishes(tuple(reversed(picks)), wishes.fill)

    return _change(user, match, without)


def set_filling(user: User, match: Match, fill: bool) -> Match:
    return _change(user, match, lambda wishes: Wishes(wishes.picks, fill))


@transaction.atomic
def _change(user: User, match: Match, change: Callable[[Wishes], Wishes]) -> Match:
    match = lock_match(match)
    seats = seats_with_teams_locked(match)
    mine = own_seats(user, seats)
    require_waiting(match)
    loans = loans_now(match, seats)
    if not loans:
        raise Refusal("no_loans", "No gear is lent in this match.")
    seat = max(mine, key=lambda seat: loans[seat].allowance)
    before = loans[seat].wishes
    wishes = change(before)
    if len(wishes.picks) > MOST_PICKS:
        raise Refusal("bad_loan", f"A team may borrow {MOST_PICKS} weapons at most.")
    opposed = next(loan.fielded for other, loan in loans.items() if other != seat)
    seat.loan = {"wishes": msgspec.to_builtins(wishes), "opposed": opposed}
    # Picks that the other side's change has put out of reach can always be given up, one at a time.
    if any(wishes.picks.count(pick) > before.picks.count(pick) for pick in wishes.picks):
        _require_met(loans_now(match, seats)[seat])
    seat.save(update_fields=["loan"])
    return save_and_announce(match)


def _require_met(loan: Loan) -> None:
    team, counters = loan.locker.team, loan.locker.roster.counters
    for pick in loan.wishes.picks:
        if pick.weapon not in loan.on_offer:
            raise Refusal("no_such_weapon", "Only a weapon that is on sale in the shop can be borrowed.")
        if pick.counter is not None and not 1 <= pick.counter <= len(counters):
            raise Refusal("bad_loan", f"The counters of {team.name} are numbered from 1 to {len(counters)}.")
    if not loan.allowance:
        raise Conflict(
            "over_allowance", f"{team.name} has nothing to borrow against this opponent’s gear.", allowance=0
        )
    if loan.picked_worth > loan.allowance:
        detail = f"That would make {dollars(loan.picked_worth)}, and {team.name} may borrow {dollars(loan.allowance)}."
        raise Conflict("over_allowance", detail, allowance=loan.allowance)
    for pick in loan.unmet:
        carrier = f"{counters[pick.counter - 1].name} has no" if pick.counter else "No counter has"
        raise Refusal("bad_loan", f"{carrier} room for the {loan.on_offer[pick.weapon].name}.")
