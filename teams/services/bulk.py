"""Inserting thousands of like rows while the write lock is held."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def insert_rows(template: Model, varying: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """A copy of the unsaved `template` for each of `rows`, which holds plain values for the `varying` fields.

    `bulk_create` builds a model for each row and prepares every cell, which takes about ten times as long.
    """
    fields = {field.name: field for field in template._meta.concrete_fields if not field.primary_key}
    shared = [field for name, field in fields.items() if name not in varying]
    values = [field.get_db_prep_save(field.pre_save(template, True), connection) for field in shared]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in (*(fields[name] for name in varying), *shared))
    slots = ", ".join("%s" for _ in fields)
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {quote(template._meta.db_table)} ({columns}) VALUES ({slots})"
        cursor.executemany(statement, [(*row, *values) for row in rows])
