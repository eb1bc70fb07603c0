"""What has been backed up, and when the next backup is due."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from moderation.models.backups import Backup, BackupPlan

RETRY_AFTER = timedelta(minutes=15)


def current_plan() -> BackupPlan:
    return BackupPlan.objects.first() or BackupPlan()


def running_backups() -> QuerySet[Backup]:
    return Backup.objects.filter(state=Backup.State.RUNNING)


def next_due(plan: BackupPlan) -> datetime | None:
    """None with no schedule. However many were missed while the site was down, one backup makes up for them."""
    if not plan.every_hours:
        return None
    last = Backup.objects.filter(cause=Backup.Cause.SCHEDULE).first()
    now = timezone.now()
    # One that is dated in the future was made while the clock was wrong.
    if last is None or last.started_at > now + RETRY_AFTER:
        return now
    if last.state == Backup.State.FAILED:
        return last.seen_at + RETRY_AFTER
    return last.started_at + timedelta(hours=plan.every_hours)


def cause_to_begin(plan: BackupPlan) -> Backup.Cause | None:
    """Why a backup should begin now, if one should."""
    due = next_due(plan)
    cause = Backup.Cause.OWNER if plan.asked else Backup.Cause.SCHEDULE if due and due <= timezone.now() else None
    return cause if cause and not running_backups().exists() else None


def is_intact(backup: Backup) -> bool:
    """Whether this machine has the very file that was saved."""
    try:
        found = backup.file.lstat()
    except OSError:
        return False
    return (found.st_size, found.st_mtime_ns) == (backup.size, backup.modified_ns)
