"""Getting the database ready for a command, and saying plainly why that cannot be done."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import Error, connection

from core.file_locks import take_lock
from core.shortages import shortage

# Any number would do, so long as every release uses the same one.
MIGRATION_LOCK = 0x7061706572
NO_RIGHTS = "42501"


def migrate() -> None:
    """Bring the tables up to date. Of several processes that start together one does it, and the others wait."""
    with _sqlite_lock() if connection.vendor == "sqlite" else _postgresql_lock():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise CommandError(_explain(error)) from error


def _explain(error: Error) -> str:
    cause: BaseException = error
    while not hasattr(cause, "sqlstate") and (earlier := cause.__cause__ or cause.__context__):
        cause = earlier
    if getattr(cause, "sqlstate", None) == NO_RIGHTS:
        return (
            f"The user in DATABASE_URL lacks rights in the database {connection.settings_dict['NAME']}: "
            f"{str(cause).splitlines()[0]}. Make that user the owner of the database and of any tables in it."
        )
    fault = shortage()
    return f"Cannot {'use' if connection.connection else 'open'} the database: {fault.detail if fault else error}"


@contextmanager
def _sqlite_lock() -> Iterator[None]:
    lock = None
    with connection.wrap_database_errors:
        while lock is None:
            lock = take_lock(settings.DATA_DIR / "migration.lock", wait_seconds=1)
    with closing(lock):
        yield


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    # On a connection of its own, which also fails at once and with the reason, where the pool would only time out.
    database: Any = connection
    with connection.wrap_database_errors, closing(database.Database.connect(**database.get_connection_params())) as own:
        own.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield
