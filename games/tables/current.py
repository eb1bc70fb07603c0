"""A game's editable numbers as one JSON snapshot, which leagues pin and matches are composed from."""

from copy import deepcopy
from importlib import import_module

from games.rules.basics import Json
from games.rules.registry import rulebook
from games.tables.base import EditableTable, Edits
from games.tables.gear import COUNTERS, ROSTERS, WEAPONS


def tables_of(game: str) -> dict[str, EditableTable]:
    gear = (WEAPONS, ROSTERS, COUNTERS) if rulebook(game).armoury else ()
    return {table.key: table for table in (*gear, *import_module(f"games.{game}.tables").TABLES)}


def current_tables(game: str) -> Json:
    return snapshot_of(game, current_rows(game))


def current_rows(game: str) -> Edits:
    return {
        key: {row: table.values_of(stored) for row, stored in table.stored(game).items()}
        for key, table in tables_of(game).items()
    }


def printed_rows(game: str) -> Edits:
    printed = rulebook(game).printed_tables()
    return {key: table.read(printed) for key, table in tables_of(game).items()}


def snapshot_of(game: str, rows: Edits) -> Json:
    snapshot = deepcopy(rulebook(game).printed_tables())
    for key, table in tables_of(game).items():
        table.write(snapshot, rows[key])
    return snapshot
