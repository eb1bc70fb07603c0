"""Changing a result after the fact. Every later transfer is replayed, and each difference becomes a new ledger row."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction

from accounts.models import User
from teams.models import Correction, LedgerEntry, Result, Team
from teams.queries.replay import linked_to, replayed_balances
from teams.queries.settlement import is_for_stakes
from teams.services.ledger import lock_teams, new_entry
from teams.services.results import add_to_records, check_winner, save_totals
from teams.services.shop import close_returns_since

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


def correct_result(result: Result, by: User | None, reason: str, amendment: Amendment) -> Correction | None:
    """Returns None, and changes nothing, if the result already says what `amendment` does."""
    corrections = correct_results([(result, amendment)], by, reason)
    result.refresh_from_db()
    return corrections[0] if corrections else None


@transaction.atomic
def correct_results(amendments: Sequence[tuple[Result, Amendment]], by: User | None, reason: str) -> list[Correction]:
    """Change many results with one replay. The ledger rows that this adds belong to the first that changes."""
    teams: dict[int, Team] = {}
    players = {team for result, _ in amendments for team in (result.blue_id, result.red_id)}
    # A game that ends before its teams are locked may draw in further teams.
    while missing := linked_to(players | teams.keys()) - teams.keys():
        teams |= lock_teams(missing)
    results = Result.objects.in_bulk([result.pk for result, _ in amendments])
    corrections = []
    for result, amendment in amendments:
        was = results[result.pk]
        amended = results[result.pk] = amendment.applied_to(was)
        check_winner(amended.winner)
        if verdict_of(was) == verdict_of(amended):
            continue
        add_to_records(teams, was, -1)
        add_to_records(teams, amended, 1)
        if is_for_stakes(amended) and not is_for_stakes(was):
            for team in (amended.blue_id, amended.red_id):
                close_returns_since(teams[team], amended.ledger_mark)
        corrections.append(
            Correction(result=amended, before=verdict_of(was), after=verdict_of(amended), reason=reason[:300], by=by)
        )
    if not corrections:
        return []
    changed = [correction.result for correction in corrections]
    Result.objects.bulk_create(changed, update_conflicts=True, update_fields=VERDICT, unique_fields=["pk"])
    _settle_again(teams, changed, reason)
    return Correction.objects.bulk_create(corrections)


def verdict_of(result: Result) -> dict[str, Any]:
    return {field: getattr(result, field) for field in VERDICT}


def _settle_again(teams: dict[int, Team], changed: Sequence[Result], reason: str) -> None:
    first = changed[0]
    games = str(first) if len(changed) == 1 else f"{len(changed):,} games"
    note = f"{games} {'voided' if first.void else 'corrected'}" + (f": {reason}" if reason else "")
    balances = replayed_balances(LedgerEntry.objects.filter(team__in=teams), Result.objects.filter(blue__in=teams))
    rows = [
        new_entry(team, LedgerEntry.Kind.CORRECTION, balances[pk] - team.money, note[:500], first)
        for pk, team in sorted(teams.items())
        if balances[pk] != team.money
    ]
    LedgerEntry.objects.bulk_create(rows)
    touched = {row.team_id for row in rows} | {team for result in changed for team in (result.blue_id, result.red_id)}
    save_totals({pk: teams[pk] for pk in touched})
