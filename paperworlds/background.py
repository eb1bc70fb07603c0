"""Runs each app's `jobs.JOBS`, a list of (seconds, function). Every worker does, so jobs must bear running twice."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from django.apps import apps
from django.db import InterfaceError, OperationalError
from django.utils.module_loading import module_has_submodule

from matches.live.threads import in_thread

logger = logging.getLogger(__name__)


async def run_jobs() -> None:
    with_jobs = [app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "jobs")]
    await asyncio.gather(*(_repeat(*job) for name in with_jobs for job in import_module(f"{name}.jobs").JOBS))


async def _repeat(seconds: float, job: Callable[[], object]) -> None:
    # A thread each, so that a slow mail server cannot hold up the clocks.
    thread = ThreadPoolExecutor(1, job.__name__)
    while True:
        try:
            await in_thread(job, executor=thread)
        except (OperationalError, InterfaceError) as error:
            logger.warning("%s could not use the database: %s", job.__name__, error)
        except Exception:
            logger.exception("%s failed.", job.__name__)
        await asyncio.sleep(seconds)
