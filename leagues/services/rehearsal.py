"""Previews that cannot differ from the deed, and that take no lock.

A rehearsal copies one league into a database in memory, and points this thread's connection at the copy. The real
services then run against it, and whatever they write is thrown away.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.apps import apps
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import DateTimeField, Model, Q, QuerySet, Value

from accounts.models import User
from core.consistent_reads import consistent_read
from games.models import Board
from games.tables.current import tables_of
from leagues.models import Act, Entry, Fixture, ImportedSheet, League, LogEntry, PointsAdjustment, Report, Round, Told
from matches.models import Match, Seat
from teams.models import Circuit, Correction, Equipment, LedgerEntry, Result, Team
from teams.queries.replay import ledger_mark, linked_to

# Large columns that no change to a league reads.
BLANKED: dict[type[Model], tuple[str, ...]] = {Match: ("state", "undo")}


@contextmanager
def rehearsal(league: League) -> Iterator[None]:
    """Inside the block, every query reads and writes a throwaway copy of the league.

    Objects that the block changes stay changed in Python, so fetch them again afterwards. Objects that it fetches
    must have all that is needed of them loaded before it ends.
    """
    real, copy = connections[DEFAULT_DB_ALIAS], _in_memory()
    try:
        copy.connection.deserialize(_empty_database())
        with consistent_read():
            for rows in _rows_of(league):
                _copy_rows(rows, copy)
        connections[DEFAULT_DB_ALIAS] = copy
        # It never commits, so nothing that waits for a commit, such as news for a socket, is sent.
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        copy.connection.close()


def _rows_of(league: League) -> Iterator[QuerySet[Any]]:
    """All that a change to the league may read. A table that is not named here is empty in a rehearsal."""
    seasons = league.seasons.all()
    entries = Entry.objects.filter(season__league=league)
    circuits = seasons.values("circuit")
    own_teams = {team for pair in entries.values_list("team", "former_teams") for team in pair if team}
    acts = Act.objects.filter(season__in=seasons)
    released = {team for each in acts.values_list("record__released", flat=True) for team in each}
    teams = linked_to(own_teams | released)
    results = Result.objects.filter(Q(blue__in=teams) | Q(circuit__in=circuits))
    matches = Match.objects.filter(circuit__in=circuits)
    owners = Team.objects.filter(pk__in=teams).values("owner")
    yield User.objects.filter(Q(pk__in=owners) | Q(pk__in=league.organisers.values("pk")))
    yield League.objects.filter(pk=league.pk)
    yield League.organisers.through.objects.filter(league=league)
    yield League.removed_players.through.objects.filter(league=league)
    yield seasons
    yield entries
    yield Entry.former_teams.through.objects.filter(entry__in=entries)
    yield PointsAdjustment.objects.filter(entry__in=entries)
    for model in (Round, Fixture, Report, LogEntry):
        yield model.objects.filter(season__in=seasons)
    yield Told.objects.filter(season__in=seasons)
    yield acts
    yield Act.results.through.objects.filter(act__in=acts)
    yield ImportedSheet.objects.filter(league=league)
    yield ImportedSheet.results.through.objects.filter(importedsheet__league=league)
    yield Circuit.objects.filter(Q(pk__in=circuits) | Q(pk__in=Team.objects.filter(pk__in=teams).values("circuit")))
    yield Circuit.keepers.through.objects.filter(circuit__in=circuits)
    yield Team.objects.filter(pk__in=teams)
    yield Equipment.objects.filter(team__in=teams)
    # With the site's newest row, so that ledger marks go on from where they are.
    yield LedgerEntry.objects.filter(Q(team__in=teams) | Q(pk=ledger_mark()))
    yield results
    yield Correction.objects.filter(result__circuit__in=circuits)
    yield matches
    yield Seat.objects.filter(match__in=matches)
    yield Board.objects.filter(game=league.game)
    for table in tables_of(league.game).values():
        yield table.model._default_manager.all()


def _copy_rows(rows: QuerySet[Any], copy: DatabaseWrapper) -> None:
    """As raw rows, since building a model for each would take ten times as long."""
    fields = rows.model._meta.concrete_fields
    blanked = BLANKED.get(rows.model, ())
    wanted = [Value("") if field.name in blanked else field.attname for field in fields]
    try:
        sql, parameters = rows.order_by().values_list(*wanted).query.sql_with_params()
    except EmptyResultSet:
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        found = [list(row) for row in cursor.fetchall()]
    for place, field in enumerate(fields):
        if isinstance(field, DateTimeField):
            for row in found:
                row[place] = row[place] and str(row[place].replace(tzinfo=None))
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join("?" for _ in fields)
    copy.connection.executemany(f'INSERT INTO "{rows.model._meta.db_table}" ({columns}) VALUES ({slots})', found)


@cache
def _empty_database() -> bytes:
    real, blank = connections[DEFAULT_DB_ALIAS], _in_memory()
    connections[DEFAULT_DB_ALIAS] = blank
    try:
        with blank.schema_editor() as editor:
            for model in apps.get_models():
                if model._meta.managed and not model._meta.proxy:
                    editor.create_model(model)
        return blank.connection.serialize()
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        blank.connection.close()


def _in_memory() -> DatabaseWrapper:
    settings = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
    database = DatabaseWrapper(connections.configure_settings(settings)[DEFAULT_DB_ALIAS])
    database.connect()
    # The copy is partial, so some of its rows point at rows that were left behind.
    database.disable_constraint_checking()
    return database
