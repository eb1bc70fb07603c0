"""Changing a balance. Lock a team, then post to it, inside one transaction."""

from collections.abc import Iterable

from teams.models import LedgerEntry, Result, Team


def lock_teams(ids: Iterable[int]) -> dict[int, Team]:
    """Fresh copies, held until the transaction ends. Taking them in id order keeps two callers from deadlocking."""
    return {team.pk: team for team in Team.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")}


def lock_team(team: Team) -> Team:
    """Hold `team` until the transaction ends, and bring it up to date."""
    team.refresh_from_db(from_queryset=Team.objects.select_for_update(no_key=True))
    return team


def post(team: Team, kind: str, amount: int, note: str, result: Result | None = None) -> LedgerEntry:
    entry = new_entry(team, kind, amount, note, result)
    team.save(update_fields=["money"])
    entry.save()
    return entry


def new_entry(team: Team, kind: str, amount: int, note: str, result: Result | None = None) -> LedgerEntry:
    """The one place where a balance changes. The caller saves the team and the row, perhaps with many others."""
    team.money += amount
    entry = LedgerEntry(team=team, kind=kind, amount=amount, balance=team.money, note=note, result=result)
    if result is None and kind in LedgerEntry.RULINGS:
        entry.circuit_id = team.circuit_id
    return entry
