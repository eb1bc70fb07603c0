"""Changing a result after the fact. Every later transfer is replayed, and each difference becomes a new ledger row."""

from copy import copy
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction

from accounts.models import User
from teams.models import Correction, LedgerEntry, Result, Team
from teams.queries.replay import linked_to, replayed_balances
from teams.services.ledger import lock_teams, post
from teams.services.results import add_to_records, check_winner, save_totals

# What a `Correction` keeps of a result, before and after.
VERDICT = ("winner", "kind", "blue_kills", "red_kills", "moves_money", "void")


@dataclass(frozen=True, kw_only=True)
class Amendment:
    """New values for a result. Whatever is None stays as it is."""

    winner: str | None = None
    blue_kills: int | None = None
    red_kills: int | None = None
    moves_money: bool | None = None
    void: bool | None = None

    def applied_to(self, result: Result) -> Result:
        """A changed copy, which is not saved."""
        amended = copy(result)
        for field, value in asdict(self).items():
            if value is not None:
                setattr(amended, field, value)
        return amended


@transaction.atomic
def correct_result(result: Result, by: User | None, reason: str, amendment: Amendment) -> Correction | None:
    """Returns None, and changes nothing, if the result already says what `amendment` does."""
    teams: dict[int, Team] = {}
    # A game that ends before its teams are locked may draw in further teams.
    while missing := linked_to({result.blue_id, result.red_id}) - teams.keys():
        teams |= lock_teams(missing)
    result.refresh_from_db()
    amended = amendment.applied_to(result)
    check_winner(amended.winner)
    before, after = _verdict(result), _verdict(amended)
    if before == after:
        return None
    note = f"{result} {'voided' if amended.void else 'corrected'}" + (f": {reason}" if reason else "")
    results = [amended, *Result.objects.filter(blue__in=teams).exclude(pk=result.pk)]
    balances = replayed_balances(LedgerEntry.objects.filter(team__in=teams, result=None), results)
    for pk, team in sorted(teams.items()):
        if difference := balances[pk] - team.money:
            post(team, LedgerEntry.Kind.CORRECTION, difference, note[:500], result)
    add_to_records(teams, result, -1)
    add_to_records(teams, amended, 1)
    save_totals({pk: teams[pk] for pk in (result.blue_id, result.red_id)})
    amended.save(update_fields=VERDICT)
    result.refresh_from_db()
    return Correction.objects.create(result=result, before=before, after=after, reason=reason[:300], by=by)


def _verdict(result: Result) -> dict[str, Any]:
    return {field: getattr(result, field) for field in VERDICT}
