"""A team's sheet and ledger as a spreadsheet."""

from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from core.consistent_reads import consistent_read
from core.spreadsheets.downloads import download, export_turn
from core.spreadsheets.writer import Value, Worksheet
from teams.access import Visitor, team_to_show
from teams.models import LedgerEntry, Team
from teams.queries.identity import named_counters
from teams.queries.ledger import ledger_for


class LedgerLine(NamedTuple):
    """A ledger row without its models, which would take most of a download's time to build."""

    pk: int
    team: int
    team_name: str
    result: int | None
    circuit: int | None
    created_at: datetime
    kind: str
    note: str
    amount: int
    balance: int


def ledger_lines(entries: QuerySet[LedgerEntry]) -> list[LedgerLine]:
    rows = entries.values_list(
        "pk", "team", "team__name", "result", "result__circuit", "created_at", "kind", "note", "amount", "balance"
    )
    return [LedgerLine(*row) for row in rows]


def team_worksheets(visitor: Visitor, team: Team) -> list[Worksheet]:
    record: dict[str, Value] = {"name": team.name, "game": team.rulebook.name}
    record |= {"wins": team.wins, "draws": team.draws, "losses": team.losses}
    if team.rulebook.armoury is None:
        return [Worksheet("Team", list(record), [list(record.values())]), *_own_words(team)]
    gear = team.gear_tables()
    roster = gear.roster(team.roster)
    record |= {"roster": roster.name if roster else team.roster, "money": team.money}
    counters: list[list[Value]] = (
        [[each.name, each.hp, each.speed, each.accuracy, each.combat] for each in roster.counters] if roster else []
    )
    # Under tables with no effects, the file keeps the shape that other programs know.
    has_effects = any(weapon.effects for weapon in gear.weapons)
    headings = ["weapon", "strength", "range", "defence", "price_paid", *(["effects"] if has_effects else [])]
    equipment: list[list[Value]] = []
    for item in team.owned():
        fielded = gear.weapon(item.weapon.slug)
        weapon = fielded or item.weapon
        numbers = [weapon.strength or None, weapon.range or None, weapon.defence or None]
        effects = [fielded.special_text if fielded else None] if has_effects else []
        equipment.append([weapon.name, *numbers, item.price_paid, *effects])
    return [
        Worksheet("Team", list(record), [list(record.values())]),
        Worksheet("Counters", ["counter", "hp", "speed", "accuracy", "combat"], counters),
        Worksheet("Equipment", headings, equipment),
        ledger_worksheet(_line(team, entry) for entry in ledger_for(visitor, team)),
        *_own_words(team),
    ]


def _own_words(team: Team) -> list[Worksheet]:
    """The motto and the counters' names, if the player has given any."""
    rows: list[list[Value]] = [["Motto", team.motto]] if team.motto else []
    rows += [[counter.name, nickname] for counter, nickname in named_counters(team) if nickname]
    return [Worksheet("Names", ["for", "words"], rows)] if rows else []


def _line(team: Team, entry: LedgerEntry) -> LedgerLine:
    shown = (entry.created_at, entry.kind, entry.note, entry.amount, entry.balance)
    return LedgerLine(entry.pk, team.pk, team.name, None, None, *shown)


def ledger_worksheet(lines: Iterable[LedgerLine], zone: tzinfo = UTC) -> Worksheet:
    kinds = {kind: str(label) for kind, label in LedgerEntry.Kind.choices}
    rows: list[list[Value]] = [
        [
            line.created_at.astimezone(zone),
            line.team_name,
            kinds.get(line.kind, line.kind),
            line.note,
            line.amount,
            line.balance,
        ]
        for line in lines
    ]
    return Worksheet("Ledger", [f"date ({zone})", "team", "kind", "note", "amount", "balance"], rows)


def team_file(request: HttpRequest, pk: int, extension: str) -> HttpResponse:
    with export_turn(request):
        with consistent_read():
            team = team_to_show(request.user, pk)
            worksheets = team_worksheets(request.user, team)
        return download(worksheets, f"{team.name} team sheet", extension)
