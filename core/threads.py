"""Work that the event loop does not wait for: tasks of its own, and database calls in other threads."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection

T = TypeVar("T")

_readers = ThreadPoolExecutor(4, "match-reader")
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Start a task, and hold it so that it is not collected half done."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


async def in_thread(function: Callable[..., T], *args: Any, executor: Executor = _readers) -> T:
    return await asyncio.get_running_loop().run_in_executor(executor, _then_release, function, args)


def _then_release(function: Callable[..., T], args: tuple[Any, ...]) -> T:
    try:
        return function(*args)
    except (OperationalError, InterfaceError):
        connection.close()
        raise
    finally:
        # A pooled connection goes back to be checked. Reopening SQLite would cost more than most of these calls.
        if connection.vendor != "sqlite":
            connection.close()
