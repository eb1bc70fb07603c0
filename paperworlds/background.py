"""The work that a server does with nobody asking.

Each app's `jobs.JOBS` is a list of (seconds, function). Every worker runs them all, so a job must bear running twice.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError
from django.utils.module_loading import module_has_submodule

from core.job_watch import Watch, watches
from core.shortages import shortage
from core.threads import in_thread
from matches.clocks import stop_waiting_for
from matches.live import hub
from matches.workers import this_worker

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1
# Even a daily job is tried again this soon after it fails.
RETRY_SECONDS = 5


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
    this_worker.start()
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(keep_running("Pushing to sockets", _push_to_sockets, RESTART_SECONDS, math.inf))
            for job in jobs:
                # A thread each, so that a slow mail server cannot hold up the clocks.
                work = partial(in_thread, job.function, executor=ThreadPoolExecutor(1, job.name))
                tasks.create_task(keep_running(job.name, work, job.seconds, settings.JOB_STUCK_SECONDS))
    finally:
        watches.clear()
        await _leave()


async def keep_running(
    name: str, work: Callable[[], Awaitable[object]], pause_seconds: float, longest_run: float
) -> None:
    """Start `work` again whenever it ends, and log the reason if it failed."""
    watch = watches[name] = Watch()
    while True:
        watch.stuck_at = time.monotonic() + longest_run
        worked = await _run_once(name, work, watch)
        watch.stuck_at = math.inf
        await asyncio.sleep(pause_seconds if worked else min(pause_seconds, RETRY_SECONDS))


async def _run_once(name: str, work: Callable[[], Awaitable[object]], watch: Watch) -> bool:
    try:
        await work()
    except (OperationalError, InterfaceError) as error:
        fault = shortage()
        logger.warning("%s could not use the database: %s", name, fault.detail if fault else error)
        # While the database fails everyone, that says nothing about this job.
        if this_worker.can_save():
            watch.fail("It could not use the database.")
        return False
    except BaseException as error:
        # Not only `Exception`: a job that calls `sys.exit` would otherwise take the whole event loop with it.
        if _is_shutting_down():
            raise
        logger.exception("%s failed, and will start again.", name)
        # Only its kind, since an error's own words may hold a secret address.
        watch.fail(f"It failed with {type(error).__name__}. The server's log says more.")
        return False
    watch.succeed()
    return True


async def _leave() -> None:
    """Say that this worker has stopped on purpose, so that the clocks do not wait for it."""
    number, reachable = this_worker.number, this_worker.can_save()
    this_worker.stop()
    if number and reachable:
        with suppress(OperationalError, InterfaceError):
            await in_thread(stop_waiting_for, number)


async def _push_to_sockets() -> None:
    # In a task of its own, because in Python 3.11 a task group that fails leaves its task looking cancelled.
    await asyncio.create_task(hub.run())


def _is_shutting_down() -> bool:
    task = asyncio.current_task()
    return task is None or task.cancelling() > 0
