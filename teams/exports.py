"""A team's sheet and ledger as a spreadsheet."""

from collections.abc import Iterable
from datetime import UTC, tzinfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from accounts.snapshot import snapshot
from games.sheets.downloads import EXTENSION, FILE_RESPONSES, DownloadView, download
from games.sheets.writer import Table, Value
from teams.models import LedgerEntry, Team


@require_safe
def export_team(request: HttpRequest, pk: int, extension: str) -> HttpResponse:
    with snapshot():
        team = get_object_or_404(Team, pk=pk)
        tables = team_tables(team)
    return download(tables, f"{team.name} team sheet", extension)


class TeamExport(DownloadView):
    @extend_schema(operation_id="teams_export", parameters=[EXTENSION], responses=FILE_RESPONSES)
    def get(self, request: Request, pk: int, extension: str) -> HttpResponse:
        """The team's sheet and ledger."""
        return export_team(request._request, pk, extension)


def team_tables(team: Team) -> list[Table]:
    record: dict[str, Value] = {"name": team.name, "game": team.rulebook.name}
    record |= {"wins": team.wins, "draws": team.draws, "losses": team.losses}
    if team.rulebook.armoury is None:
        return [Table("Team", list(record), [list(record.values())])]
    gear = team.gear_tables()
    roster = gear.roster(team.roster)
    record |= {"roster": roster.name if roster else team.roster, "money": team.money}
    counters: list[list[Value]] = (
        [[each.name, each.hp, each.speed, each.accuracy, each.combat] for each in roster.counters] if roster else []
    )
    equipment: list[list[Value]] = []
    for item in team.owned():
        weapon = gear.weapon(item.weapon.slug) or item.weapon
        equipment.append([weapon.name, weapon.strength, weapon.range or None, weapon.defence or None, item.price_paid])
    return [
        Table("Team", list(record), [list(record.values())]),
        Table("Counters", ["counter", "hp", "speed", "accuracy", "combat"], counters),
        Table("Equipment", ["weapon", "strength", "range", "defence", "price_paid"], equipment),
        ledger_table(team.ledger.all()),
    ]


def ledger_table(entries: Iterable[LedgerEntry], zone: tzinfo = UTC) -> Table:
    rows: list[list[Value]] = [
        [
            entry.created_at.astimezone(zone),
            entry.team.name,
            entry.get_kind_display(),
            entry.note,
            entry.amount,
            entry.balance,
        ]
        for entry in entries
    ]
    return Table("Ledger", [f"date ({zone})", "team", "kind", "note", "amount", "balance"], rows)
