"""Changing a balance. Lock a team, then post to it, inside one transaction."""

from collections.abc import Iterable

from django.db.models import Max

from teams.models import LedgerEntry, Result, Team


def lock_teams(ids: Iterable[int]) -> dict[int, Team]:
    """Fresh copies, held until the transaction ends. Taking them in id order keeps two callers from deadlocking."""
    return {team.pk: team for team in Team.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")}


def lock_team(team: Team) -> Team:
    """Hold `team` until the transaction ends, and bring it up to date."""
    team.refresh_from_db(from_queryset=Team.objects.select_for_update(no_key=True))
    return team


def post(team: Team, kind: str, amount: int, note: str, result: Result | None = None) -> LedgerEntry:
    team.money += amount
    team.save(update_fields=["money"])
    return LedgerEntry.objects.create(team=team, kind=kind, amount=amount, balance=team.money, note=note, result=result)


def ledger_mark() -> int:
    """The newest row of any team's ledger, which places an event among the rows."""
    return LedgerEntry.objects.aggregate(last=Max("pk"))["last"] or 0


def dollars(amount: int) -> str:
    return f"−${-amount:,}" if amount < 0 else f"${amount:,}"
