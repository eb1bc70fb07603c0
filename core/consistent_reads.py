"""Reading many tables as they stood at one instant, while the site goes on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# libpq's number for a connection that is in no transaction.
POSTGRESQL_IDLE = 0


@contextmanager
def consistent_read() -> Iterator[None]:
    # Not `atomic`, which on SQLite would take the write lock and hold up every match.
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as wrapped:
        if _in_transaction():
            yield
            return
        # The driver's own cursor, so that an idempotency key does not take these statements for the first write.
        cursor = wrapped.cursor
        with connection.wrap_database_errors:
            cursor.execute(begin)
        try:
            yield
        finally:
            with connection.wrap_database_errors:
                cursor.execute("ROLLBACK")


def _in_transaction() -> bool:
    """It asks the driver, because a request with an idempotency key is in an `atomic` block that has yet to begin."""
    if connection.vendor == "sqlite":
        return connection.connection.in_transaction
    return connection.connection.info.transaction_status != POSTGRESQL_IDLE
