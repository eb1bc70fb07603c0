"""A team's sheet and ledger as a spreadsheet."""

from collections.abc import Iterable
from datetime import UTC, tzinfo

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from core.consistent_reads import consistent_read
from core.spreadsheets.downloads import download
from core.spreadsheets.writer import Value, Worksheet
from teams.models import LedgerEntry, Team


def team_worksheets(team: Team) -> list[Worksheet]:
    record: dict[str, Value] = {"name": team.name, "game": team.rulebook.name}
    record |= {"wins": team.wins, "draws": team.draws, "losses": team.losses}
    if team.rulebook.armoury is None:
        return [Worksheet("Team", list(record), [list(record.values())])]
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
        Worksheet("Team", list(record), [list(record.values())]),
        Worksheet("Counters", ["counter", "hp", "speed", "accuracy", "combat"], counters),
        Worksheet("Equipment", ["weapon", "strength", "range", "defence", "price_paid"], equipment),
        ledger_worksheet(team.ledger.all()),
    ]


def ledger_worksheet(entries: Iterable[LedgerEntry], zone: tzinfo = UTC) -> Worksheet:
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
    return Worksheet("Ledger", [f"date ({zone})", "team", "kind", "note", "amount", "balance"], rows)


def team_file(pk: int, extension: str) -> HttpResponse:
    with consistent_read():
        team = get_object_or_404(Team, pk=pk)
        worksheets = team_worksheets(team)
    return download(worksheets, f"{team.name} team sheet", extension)
