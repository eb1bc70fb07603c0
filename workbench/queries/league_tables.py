"""A league's own tables as its organisers see them: the rows, what an edit would do, and the history."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from core.refusals import Conflict
from games.queries.options import check_bans
from games.rules.basics import Json
from games.tables.base import EditableTable, Edits
from games.tables.current import tables_of
from games.tables.editing import moved_on
from games.tables.gear import ROSTERS, WEAPONS
from games.tables.history import Revision
from games.tables.overlay import BAN, SITE_ONLY, Overlay, changes_between
from games.tables.validation import Change
from leagues.models import League, Season
from teams.models import Equipment
from workbench.models import LeagueEdit

BANS = {
    WEAPONS.key: "What is banned cannot be bought, borrowed or carried. Its owners may return it for what they paid.",
    ROSTERS.key: "No further team can enter with a banned roster. Teams that are already in keep it.",
}


class _ForLeague(EditableTable):
    """Goes before one of the site's tables. A league adds and renames nothing, and what it retires is banned."""

    retirement = None

    def heading(self, column: str) -> str:
        return "Banned" if column == BAN else super().heading(column)

    def may_add(self, key: str, rows: Edits, edits: Edits) -> bool:
        return False

    def questions(self, rows: Edits) -> dict[str, forms.Field]:
        return {}


@cache
def league_tables(game: str) -> dict[str, EditableTable]:
    found = {}
    for key, table in tables_of(game).items():
        own = found[key] = type(type(table).__name__, (_ForLeague, type(table)), {})()
        own.columns = tuple(column for column in table.columns if column != SITE_ONLY)
        # The site's note on adding and retiring does not hold for a league.
        kept = [part for part in table.note.split(". ") if "retired" not in part and not part.startswith("A new ")]
        ban = BANS.get(key, "The league cannot play on a board that has a banned one.") if BAN in own.columns else ""
        own.note = " ".join([*(f"{part.rstrip('.')}." for part in kept if part), ban]).strip()
    return found


def overlay_of(season: Season) -> Overlay:
    return Overlay(season.league.game, season.circuit.tables, season.circuit.own_edits)


class Plan(NamedTuple):
    """What an edit would do."""

    before: Overlay
    after: Overlay
    changes: list[Change]


def plan_edits(season: Season, edits: Edits, seen: Edits | None = None) -> Plan:
    """`seen` holds values as the editor last saw them, which must still hold."""
    before = overlay_of(season)
    if moved := moved_on(season.league.game, before.rows, seen or {}):
        detail = f"Someone has changed {', '.join(moved)} since you began. Nothing was saved: look at their edit first."
        raise Conflict("edited_since", detail)
    return plan_for(season, before, before.edited(edits))


def plan_for(season: Season, before: Overlay, own: Edits) -> Plan:
    game = season.league.game
    after, tables = Overlay(game, season.circuit.tables, own), league_tables(game)
    changes = [replace(each, table=tables[each.table.key]) for each in changes_between(game, before.rows, after.rows)]
    if any(change.changed.get(BAN) for change in changes):
        to_play = season.fixtures.unplayed().exclude(round=None).exclude(round__board="")
        for board in {
            season.options[season.league.rulebook.board_word],
            *to_play.values_list("round__board", flat=True),
        }:
            check_bans(game, {season.league.rulebook.board_word: board}, own)
    return Plan(before, after, changes)


def consequences(season: Season, changes: list[Change]) -> Iterator[str]:
    """A sentence for each change that touches what the season's teams already have."""
    owned = Equipment.objects.filter(team__circuit=season.circuit_id, returned_at=None)
    for change in changes:
        if change.table.key == WEAPONS.key and (who := _teams(owned.filter(weapon__slug=change.row), "team__name")):
            if change.changed.get(BAN):
                yield f"The {change.label} is owned by {who}. It stays at home, and can be returned for what it cost."
            elif "price" in change.changed:
                yield f"The {change.label} is owned by {who}. No money moves, and a refund is still what was paid."
                if season.circuit.gear_loan or season.circuit.gear_cap is not None:
                    yield f"Loans and any gear cap count the {change.label} at its new price."
        elif change.table.key == ROSTERS.key and change.changed.get(BAN):
            who = _teams(season.circuit.teams.filter(roster=change.row), "name")
            if who:
                yield f"The roster {change.label} stays with {who}."


def _teams(rows: QuerySet[Any], name: str) -> str:
    names = list(rows.order_by(name).values_list(name, flat=True).distinct())
    more = len(names) - 5
    return ", ".join(names[:5]) + (f" and {more:,} more team{pluralize(more)}" if more > 0 else "")


def set_aside(overlay: Overlay) -> list[str]:
    """The names of the rows whose edits no longer fit the site's tables."""
    return [
        table.name_of(key, overlay.beneath[table.key].get(key, {}))
        for table in tables_of(overlay.game).values()
        for key in overlay.set_aside.get(table.key, {})
    ]


def edits_in(league: League) -> QuerySet[LeagueEdit]:
    """Of every season, newest first."""
    return LeagueEdit.objects.filter(line__season__league=league).select_related("line__by")


def revision_of(game: str, edit: LeagueEdit) -> Revision:
    change = Change(league_tables(game)[edit.table], edit.row, edit.before, edit.after)
    return Revision(edit.pk, change, edit.line.created_at, edit.line.by.username if edit.line.by else None, edit.reason)


def describe(overlay: Overlay) -> Json:
    return {
        "rows": overlay.rows,
        "snapshot": overlay.snapshot(),
        "own": overlay.own,
        "set_aside": overlay.set_aside,
    }
