"""Borrowing gear, on the page before a match."""

from hashlib import sha256
from typing import Any

from django import forms
from django.http import HttpRequest

from core.refusals import Forbidden, Refusal
from matches.models import Match, Seat
from matches.queries.loans import describe_loan, loans_now
from matches.services import loans
from teams.queries.loans import Pick


class LoanForm(forms.Form):
    loan = forms.ChoiceField(choices=[(deed, deed) for deed in ("add", "remove", "fill", "leave_unfilled")])
    weapon = forms.CharField(required=False)
    counter = forms.IntegerField(required=False)


def change_loan(request: HttpRequest, match: Match) -> None:
    if not request.user.is_authenticated:
        raise Forbidden("not_a_player", "You have no seat in this match. If you have been signed out, sign in again.")
    form = LoanForm(request.POST)
    if not form.is_valid():
        raise Refusal("malformed", "That form could not be read. Reload the page and try again.")
    deed, pick = form.cleaned_data["loan"], Pick(form.cleaned_data["weapon"], form.cleaned_data["counter"])
    if deed == "add":
        loans.add_pick(request.user, match, pick)
    elif deed == "remove":
        loans.remove_pick(request.user, match, pick)
    else:
        loans.set_filling(request.user, match, deed == "fill")


def loan_panel(match: Match, mine: list[Seat]) -> dict[str, Any] | None:
    """What `lobby/parts/loan.html` shows: the loan of the side that may borrow, or else the visitor's own."""
    found = loans_now(match, list(match.seats.all())) if match.waiting else {}
    if not found:
        return None
    seat = max(found, key=lambda seat: (found[seat].allowance, seat in mine))
    loan, rival = found[seat], next(other for other in found if other != seat)
    own = next((each for each in found if each in mine), None)
    return {
        "seat": seat,
        "loan": loan,
        "rival": rival,
        "opposed": found[rival].fielded,
        "mine": seat in mine,
        "unmet": [(pick, found[own].on_offer.get(pick.weapon)) for pick in found[own].unmet] if own else [],
        "affordable": [weapon for weapon in loan.on_offer.values() if weapon.price <= loan.left_to_pick],
    }


def loan_version(panel: dict[str, Any] | None) -> str:
    """It changes whenever the panel would look different."""
    shown = panel and (panel["seat"].pk, describe_loan(panel["loan"]), panel["opposed"], panel["unmet"])
    return sha256(repr(shown).encode()).hexdigest()[:16]
