"""The owner's plan for backups, and the record of each. Only a file with a record here is ever deleted."""

import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from accounts.models import User
from core.refusals import Refusal
from moderation.access import require_site_owner
from moderation.models.backups import MOST_KEPT, Backup, BackupPlan
from moderation.queries.backups import cause_to_begin, current_plan, is_intact, running_backups
from moderation.services.log import log

logger = logging.getLogger(__name__)

OTHER_RECORDS_KEPT = 20


@transaction.atomic
def change_plan(user: User, every_hours: int | None = None, keep: int | None = None) -> BackupPlan:
    """A lower `keep` deletes nothing until the next backup is safely made."""
    require_site_owner(user)
    if every_hours is not None and every_hours not in BackupPlan.Every.values:
        hours = ", ".join(str(each) for each in BackupPlan.Every.values if each)
        raise Refusal("bad_schedule", f"The hours between backups are one of {hours}, or 0 for no schedule.")
    if keep is not None and not 1 <= keep <= MOST_KEPT:
        raise Refusal("bad_schedule", f"Keep from 1 to {MOST_KEPT} backups.")
    plan = _lock_plan()
    plan.every_hours = plan.every_hours if every_hours is None else every_hours
    plan.keep = plan.keep if keep is None else keep
    plan.save()
    log(user, f"Set backups to “{plan}”, keeping {plan.keep}")
    return plan


@transaction.atomic
def ask_for_backup(user: User) -> None:
    """A worker begins it within seconds. While one is under way, asking does nothing."""
    require_site_owner(user)
    plan = _lock_plan()
    if not running_backups().exists():
        plan.asked = True
        plan.save()


def claim_backup() -> Backup | None:
    """The backup to make now, if one is due. Of several workers that ask, only one is given it."""
    if not cause_to_begin(current_plan()):
        return None
    with transaction.atomic():
        plan = _lock_plan()
        if not (cause := cause_to_begin(plan)):
            return None
        plan.asked = False
        plan.save()
        backup = Backup(cause=cause)
        name = f"paperworlds-{backup.started_at:%Y-%m-%d-%H%M%S}-{backup.token}.sqlite3"
        backup.path = str(settings.BACKUP_DIR / name)
        backup.save()
        return backup


def record_saved(backup: Backup) -> None:
    """Record a backup whose file is in place, and delete the older ones that it makes surplus."""
    found = backup.file.stat()
    backup.state, backup.seen_at, backup.fault = Backup.State.SAVED, timezone.now(), ""
    backup.size, backup.modified_ns = found.st_size, found.st_mtime_ns
    backup.save()
    if backup.cause != Backup.Cause.COMMAND:
        _delete_surplus(backup)
    _forget_old_records()


def record_failed(backup: Backup, fault: str) -> None:
    logger.error("The backup %s failed: %s", backup.path, fault)
    running_backups().filter(pk=backup.pk).update(state=Backup.State.FAILED, seen_at=timezone.now(), fault=fault)
    _forget_old_records()


def record_command(file: Path) -> None:
    """For the status page. The backup is good without it, as when the database is still an earlier release's."""
    with suppress(DatabaseError, OSError), transaction.atomic():
        record_saved(Backup(cause=Backup.Cause.COMMAND, path=str(file.resolve())))


def forget_backups() -> None:
    """After a restore. The files in these records may be another site's, or the very one that was restored."""
    Backup.objects.all().delete()


def _lock_plan() -> BackupPlan:
    return BackupPlan.objects.select_for_update().get_or_create(pk=1)[0]


def _delete_surplus(newest: Backup) -> None:
    """Each cause is counted alone, so that a few presses of the button cannot push out last week's backups."""
    older = Backup.objects.filter(cause=newest.cause, state=Backup.State.SAVED, pk__lt=newest.pk)
    here = [backup for backup in older if backup.file.parent == newest.file.parent and is_intact(backup)]
    for backup in here[current_plan().keep - 1 :]:
        try:
            backup.file.unlink(missing_ok=True)
        except OSError as error:
            newest.fault = f"The old backup {backup.path} could not be deleted: {error.strerror}."
            newest.save(update_fields=["fault"])
        else:
            backup.delete()


def _forget_old_records() -> None:
    for records in (
        Backup.objects.filter(state=Backup.State.FAILED),
        Backup.objects.filter(cause=Backup.Cause.COMMAND),
    ):
        Backup.objects.filter(pk__in=list(records.values_list("pk", flat=True)[OTHER_RECORDS_KEPT:])).delete()
