"""The work that a server does with nobody asking.

Each app's `jobs.JOBS` is a list of (seconds, function). Every worker runs them all, so a job must bear running twice.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from typing import NamedTuple

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from django.utils.module_loading import module_has_submodule

from core.threads import in_thread
from matches.live import hub

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1


class Job(NamedTuple):
    name: str
    seconds: float
    function: Callable[[], object]


def load_jobs() -> list[Job]:
    """Every app's jobs. A server that lacks any of them must not start, since its clocks may be among them."""
    jobs = []
    for app in apps.get_app_configs():
        if not module_has_submodule(app.module, "jobs"):
            continue
        try:
            listed = import_module(f"{app.name}.jobs").JOBS
            jobs += [Job(function.__name__, float(seconds), function) for seconds, function in listed]
        except Exception as error:
            raise ImproperlyConfigured(f"The background jobs in {app.name}.jobs cannot be loaded: {error!r}") from error
    return jobs


async def run_in_background(jobs: Sequence[Job]) -> None:
    """Keep the sockets up to date and repeat each job, until cancelled."""
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(keep_running("Pushing to sockets", _push_to_sockets, RESTART_SECONDS))
        for job in jobs:
            # A thread each, so that a slow mail server cannot hold up the clocks.
            thread = ThreadPoolExecutor(1, job.name)
            tasks.create_task(keep_running(job.name, partial(in_thread, job.function, executor=thread), job.seconds))


async def keep_running(name: str, work: Callable[[], Awaitable[object]], pause_seconds: float) -> None:
    """Start `work` again whenever it ends, and log the reason if it failed."""
    while True:
        try:
            await work()
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s could not use the database: %s", name, error)
        except BaseException:
            # Not only `Exception`: a job that calls `sys.exit` would otherwise take the whole event loop with it.
            if _is_shutting_down():
                raise
            logger.exception("%s failed, and will start again.", name)
        await asyncio.sleep(pause_seconds)


async def _push_to_sockets() -> None:
    # In a task of its own, because in Python 3.11 a task group that fails leaves its task looking cancelled.
    await asyncio.create_task(hub.run())


def _is_shutting_down() -> bool:
    task = asyncio.current_task()
    return task is None or task.cancelling() > 0
