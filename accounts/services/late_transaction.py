"""A transaction around other people's code, which locks nothing until that code first writes."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction

Execute = Callable[..., Any]


def _only_reads(sql: str) -> bool:
    statement = sql.lstrip("( \n").upper()
    if statement.startswith("WITH"):
        return not re.search(r"\b(INSERT|UPDATE|DELETE)\b", statement)
    return statement.startswith("SELECT")


class LateTransaction:
    """Watches each statement, and begins just before the first write or the first `atomic` block."""

    def __init__(self, on_begin: Callable[[], None]) -> None:
        self.begun = False
        self._on_begin = on_begin
        # Where a transaction is already open and has locked nothing, a savepoint marks the beginning.
        self._begin, self._undo = "SAVEPOINT late", "ROLLBACK TO SAVEPOINT late"
        self._first_statement = ""
        self._first_block_failed = False

    def hold_back_begin(self, execute: Execute, sql: str, *rest: Any) -> Any:
        """SQLite's BEGIN takes the write lock, so it is kept for later. Until then each read stands alone."""
        if not sql.startswith("BEGIN"):
            return execute(sql, *rest)
        self._begin, self._undo = sql, "ROLLBACK"
        return None

    def hold_back_implicit_begin(self) -> None:
        """PostgreSQL's driver begins by itself at the first read, which would leave no room for a consistent read."""
        connection.connection.autocommit = True
        self._begin, self._undo = "BEGIN", "ROLLBACK"

    def watch(self, execute: Execute, sql: str, *rest: Any) -> Any:
        if not self.begun and not _only_reads(sql):
            self._run(self._begin)
            self.begun, self._first_statement, self._first_block_failed = True, sql, False
            self._on_begin()
        result = execute(sql, *rest)
        if sql == f"ROLLBACK TO {self._first_statement}":
            self._first_block_failed = True
        elif self._first_block_failed and sql == f"RELEASE {self._first_statement}":
            # A preview or a refusal has left nothing to save, so nobody need wait for what follows.
            self._run(self._undo)
            self.begun = False
        return result

    def _run(self, sql: str) -> None:
        # On the driver's own connection, so that it does not come back through `watch`.
        with connection.wrap_database_errors:
            connection.connection.execute(sql)


@contextmanager
def late_transaction(on_begin: Callable[[], None]) -> Iterator[LateTransaction]:
    """Like `atomic`. `on_begin` runs inside the transaction, ahead of the write that made it begin."""
    late = LateTransaction(on_begin)
    outermost = not connection.in_atomic_block
    with ExitStack() as stack:
        with connection.execute_wrapper(late.hold_back_begin):
            stack.enter_context(transaction.atomic())
        if outermost and connection.vendor == "postgresql":
            late.hold_back_implicit_begin()
        with connection.execute_wrapper(late.watch):
            yield late
