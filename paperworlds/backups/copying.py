"""Copying every row between the site's database and a SQLite file."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

ROWS_AT_ONCE = 2000


def clone_sqlite(source: Path | str, target: Path | str) -> None:
    """SQLite's online backup, which is consistent while others write."""
    with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target, timeout=30)) as new:
        old.backup(new)


def migrate_file(path: Path) -> None:
    # In a process of its own, because data migrations write to the default database.
    command = [sys.executable, "-c", "from paperworlds.cli import main; main()", "migrate", "--no-input", "-v", "0"]
    package_parent = str(Path(__file__).resolve().parents[2])
    environment = os.environ | {"DATABASE_URL": f"sqlite:///{path.name}", "PYTHONPATH": package_parent}
    done = subprocess.run(command, cwd=path.parent, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(f"The backup's tables could not be brought up to date: {done.stderr.strip()[-500:]}")


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """A database alias for a SQLite file."""
    config: Any = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings["backup"] = connections.configure_settings(config)["default"]
    try:
        yield "backup"
    finally:
        connections["backup"].close()
        del connections["backup"], connections.settings["backup"]


def copy_rows(source: str, target: str) -> None:
    """Replace all that is in `target`, in one transaction. Both must be fully migrated."""
    database = connections[target]
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Plain inserts, since saving a model would stamp it with today's date.
    database, fields = connections[target], model._meta.local_concrete_fields
    quote = database.ops.quote_name
    columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    stored = model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
    rows = stored.iterator(ROWS_AT_ONCE)
    with database.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            prepared = [[f.get_db_prep_save(v, database) for f, v in zip(fields, row, strict=True)] for row in batch]
            cursor.executemany(insert, prepared)
