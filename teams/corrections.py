"""Changing a result after the fact. Every later transfer is replayed, and each difference becomes a new ledger row."""

from copy import copy
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from teams.ledger import lock_teams, post
from teams.models import Correction, LedgerEntry, Result, Team
from teams.replay import replayed_balances
from teams.results import add_to_records, check_winner

VERDICT = ("winner", "kind", "blue_kills", "red_kills", "moves_money", "void")


class Change(NamedTuple):
    team: Team
    before: int
    after: int

    @property
    def amount(self) -> int:
        return self.after - self.before


def preview_correction(result: Result, **verdict: Any) -> list[Change]:
    """The balances that would change if `result` had these `VERDICT` values."""
    teams = Team.objects.in_bulk(touched_by(result))
    return _changes(teams, _amended(result, verdict))


@transaction.atomic
def correct_result(result: Result, by: User | None, reason: str, **verdict: Any) -> Correction | None:
    """Apply what `preview_correction` shows. Returns None, changing nothing, if the result already says this."""
    teams: dict[int, Team] = {}
    # A game that ends before its teams are locked may draw in further teams.
    while missing := touched_by(result) - teams.keys():
        teams |= lock_teams(missing)
    result.refresh_from_db()
    amended = _amended(result, verdict)
    before, after = _verdict(result), _verdict(amended)
    if before == after:
        return None
    note = f"{result} {'voided' if amended.void else 'corrected'}" + (f": {reason}" if reason else "")
    for change in _changes(teams, amended):
        post(change.team, LedgerEntry.Kind.CORRECTION, change.amount, note[:500], result)
    add_to_records(teams, result, -1)
    add_to_records(teams, amended, 1)
    amended.save(update_fields=VERDICT)
    result.refresh_from_db()
    return Correction.objects.create(result=result, before=before, after=after, reason=reason[:300], by=by)


def _verdict(result: Result) -> dict[str, Any]:
    return {field: getattr(result, field) for field in VERDICT}


def _amended(result: Result, verdict: dict[str, Any]) -> Result:
    if unknown := verdict.keys() - set(VERDICT):
        raise TypeError(f"A correction cannot change {sorted(unknown)}.")
    amended = copy(result)
    for field, value in verdict.items():
        setattr(amended, field, value)
    check_winner(amended.winner)
    return amended


def touched_by(result: Result) -> set[int]:
    """Every team linked to this result by a chain of games. Money cannot have reached any other."""
    found: set[int] = set()
    fresh = {result.blue_id, result.red_id}
    while fresh:
        found |= fresh
        pairs = Result.objects.filter(Q(blue__in=fresh) | Q(red__in=fresh)).values_list("blue", "red")
        fresh = {team for pair in pairs for team in pair} - found
    return found


def _changes(teams: dict[int, Team], amended: Result) -> list[Change]:
    results = [amended, *Result.objects.filter(blue__in=teams).exclude(pk=amended.pk)]
    balances = replayed_balances(LedgerEntry.objects.filter(team__in=teams, result=None), results)
    return [Change(team, team.money, balances[pk]) for pk, team in sorted(teams.items()) if team.money != balances[pk]]
