"""A team's ledger as one visitor may read it."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from django.db.models import Case, Q, QuerySet, When

from teams.access import Visitor, hidden_circuits, owns
from teams.models import LedgerEntry, Team

Kind = LedgerEntry.Kind


def ledger_for(
    visitor: Visitor, team: Team, *, newest_first: bool = False
) -> QuerySet[LedgerEntry] | list[LedgerEntry]:
    """Each run of rows that `visitor` may not read becomes one row with their sum, so the ledger still adds up."""
    entries = team.ledger.annotate(hidden=Case(When(_hidden_from(visitor, team), then=True), default=False))
    if not entries.filter(hidden=True).exists():
        # Filtered all the same, so that a fine that lands meanwhile cannot slip through.
        return entries.filter(hidden=False).order_by("-pk" if newest_first else "pk")
    shown: list[LedgerEntry] = []
    for hidden, run in groupby(entries, key=attrgetter("hidden")):
        rows = list(run)
        shown += [_summed(rows)] if hidden else rows
    return shown[::-1] if newest_first else shown


def _hidden_from(visitor: Visitor, team: Team) -> Q:
    circuits = hidden_circuits(visitor)
    of_a_hidden_game = Q(result__circuit__in=circuits)
    if owns(visitor, team):
        # A correction also reaches teams that met its players later, and its note names the game and the reason.
        return of_a_hidden_game & ~Q(result__blue=team) & ~Q(result__red=team)
    # If a ruling's league is not known, it may have been a private one.
    hidden_or_unknown = Q(circuit__in=circuits) | Q(circuit=None)
    return of_a_hidden_game | (Q(kind__in=LedgerEntry.RULINGS, result=None) & hidden_or_unknown)


def _summed(run: Sequence[LedgerEntry]) -> LedgerEntry:
    """A row for showing, which is never saved."""
    last = run[-1]
    return LedgerEntry(
        pk=last.pk,
        team_id=last.team_id,
        kind=Kind.PRIVATE,
        amount=sum(entry.amount for entry in run),
        balance=last.balance,
        note="Dealings in a private league",
        created_at=last.created_at,
    )
