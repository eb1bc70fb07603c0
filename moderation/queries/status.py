"""How the site is doing. The jobs and disks are those of the worker that answers, and the rest is the whole site's."""

import platform
import shutil
from datetime import datetime, timedelta
from importlib import metadata
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from accounts.models import Notice, QueuedMail
from core import job_watch
from leagues.models import WebhookPost
from moderation.models.backups import Backup
from moderation.queries.backups import current_plan, is_intact, next_due, running_backups

LOW_DISK_BYTES = 500 * 1024 * 1024
LATE_AFTER = timedelta(minutes=30)
BACKUPS_SHOWN = 10


class Job(Struct):
    name: str
    # One of working, failing and stopped.
    state: str
    worked_at: datetime | None
    fault: str

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Queue(Struct):
    name: str
    waiting: int
    # How many of those have been tried, or have a receiver that is failing.
    retrying: int
    # How many are still there long after they were due.
    late: int
    next_at: datetime | None


class Disk(Struct):
    folder: str
    holds: str
    free: int
    total: int

    @property
    def is_low(self) -> bool:
        return self.free < LOW_DISK_BYTES

    @property
    def used(self) -> int:
        return self.total - self.free


class Attempt(Struct):
    cause: str
    state: str
    started_at: datetime
    path: str
    size: int | None
    # Whether this machine has the file as it was saved.
    found: bool
    fault: str

    @property
    def cause_label(self) -> str:
        return Backup.Cause(self.cause).label


class Backups(Struct):
    every_hours: int
    keep: int
    folder: str
    under_way: bool
    next_at: datetime | None
    last: Attempt | None
    recent: list[Attempt]


class Status(Struct):
    version: str
    python: str
    database: str
    database_bytes: int
    mail_enabled: bool
    # Whatever needs the owner's attention, in sentences.
    problems: list[str]
    jobs: list[Job]
    queues: list[Queue]
    disks: list[Disk]
    backups: Backups


def site_status() -> Status:
    jobs, queues, disks, backups = _jobs(), _queues(), _disks(), backup_status()
    problems = [
        *([] if jobs else ["No background work is running. Start the site with “paperworlds serve”."]),
        *(f"The job “{job.label}” is stuck or keeps failing." for job in jobs if job.state == "stopped"),
        *(f"{queue.name} are not getting through." for queue in queues if _is_held_up(queue)),
        *(f"The disk that holds {disk.folder} is nearly full." for disk in disks if disk.is_low),
        *_backup_problems(),
    ]
    return Status(
        version=_version(),
        python=platform.python_version(),
        database=connection.display_name,
        database_bytes=database_bytes(),
        mail_enabled=settings.MAIL_ENABLED,
        problems=problems,
        jobs=jobs,
        queues=queues,
        disks=disks,
        backups=backups,
    )


def backup_status() -> Backups:
    plan, last = current_plan(), Backup.objects.filter(state=Backup.State.SAVED).first()
    return Backups(
        every_hours=plan.every_hours,
        keep=plan.keep,
        folder=str(settings.BACKUP_DIR),
        under_way=plan.asked or running_backups().exists(),
        next_at=next_due(plan),
        last=_attempt(last) if last else None,
        recent=[_attempt(backup) for backup in Backup.objects.all()[:BACKUPS_SHOWN]],
    )


def database_bytes() -> int:
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(on_sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
        return cursor.fetchone()[0]


def _version() -> str:
    try:
        return metadata.version("paperworlds")
    except metadata.PackageNotFoundError:
        return "unknown"


def _jobs() -> list[Job]:
    return [
        Job(name, watch.state, watch.worked_at, "" if watch.state == "working" else watch.fault)
        for name, watch in job_watch.watches.copy().items()
    ]


def _queues() -> list[Queue]:
    return [
        _queue("Emails", QueuedMail.objects.all(), Q(attempts__gt=0)),
        _queue("Notices by email", Notice.objects.filter(device=None), Q(mail__attempts__gt=0)),
        _queue("Notices by push", Notice.objects.exclude(device=None), Q(device__failures__gt=0)),
        _queue("Webhook posts", WebhookPost.objects.all(), Q(webhook__failures__gt=0)),
    ]


def _queue(name: str, rows: QuerySet[Any], retrying: Q) -> Queue:
    late = Q(due_at__lt=timezone.now() - LATE_AFTER) & ~retrying
    counts = rows.aggregate(
        waiting=Count("pk"), retrying=Count("pk", filter=retrying), late=Count("pk", filter=late), next_at=Min("due_at")
    )
    return Queue(name, **counts)


def _is_held_up(queue: Queue) -> bool:
    """A failing device or webhook is its owner's affair, but the mail server is the site's."""
    return bool(queue.late) or (queue.name == "Emails" and bool(queue.retrying))


def _disks() -> list[Disk]:
    on_sqlite = connection.vendor == "sqlite"
    data = Path(connection.settings_dict["NAME"]).parent if on_sqlite else settings.DATA_DIR
    disks: dict[int, Disk] = {}
    for folder, holds in ((data, "Data"), (settings.BACKUP_DIR, "Backups")):
        try:
            # The folder for backups is made with the first of them.
            existing = next(each for each in (folder, *folder.parents) if each.exists())
            device, usage = existing.stat().st_dev, shutil.disk_usage(existing)
        except (OSError, StopIteration):
            continue
        if device in disks:
            disks[device].holds = "Data and backups"
        else:
            disks[device] = Disk(str(folder), holds, usage.free, usage.total)
    return list(disks.values())


def _attempt(backup: Backup) -> Attempt:
    return Attempt(
        backup.cause, backup.state, backup.started_at, backup.path, backup.size, is_intact(backup), backup.fault
    )


def _backup_problems() -> list[str]:
    """A backup by command says nothing of whether the site's own are working."""
    last = Backup.objects.exclude(cause=Backup.Cause.COMMAND).exclude(state=Backup.State.RUNNING).first()
    if last is None or not last.fault:
        return []
    return [f"The last backup failed. {last.fault}" if last.state == Backup.State.FAILED else last.fault]
