"""Makes the backups that are due, in a process of low priority that the job looks in on and never waits for."""

import os
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from moderation.models.backups import Backup
from moderation.queries.backups import running_backups
from moderation.queries.status import database_bytes
from moderation.services.backups import claim_backup, record_failed, record_saved

# A backup that no worker has looked in on for this long has lost its worker.
ABANDONED_AFTER = timedelta(minutes=2)
LONGEST_RUN = timedelta(hours=6)
# Left free on the disk, so that a backup is never what stops moves from being saved.
SPARE_BYTES = 64 * 1024 * 1024
PROGRAM = "import os; hasattr(os, 'nice') and os.nice(10); from paperworlds.cli import main; main()"
DRAFT, ERRORS = "backup.sqlite3", "errors.txt"


class Runner:
    def __init__(self) -> None:
        self._run: tuple[Backup, subprocess.Popen[bytes]] | None = None

    def tend_backups(self) -> None:
        if self._run:
            return self._look_in_on(*self._run)
        for abandoned in running_backups().filter(seen_at__lt=timezone.now() - ABANDONED_AFTER):
            _give_up(abandoned, "The server stopped before it was finished.")
        if backup := claim_backup():
            self._begin(backup)

    def _begin(self, backup: Backup) -> None:
        folder = backup.file.parent
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            free, needed = shutil.disk_usage(folder).free, database_bytes() + SPARE_BYTES
            if free < needed:
                sizes = f"{filesizeformat(free)} free, and a backup needs {filesizeformat(needed)}"
                return _give_up(backup, f"The disk that holds {folder} has {sizes}.")
            self._run = backup, _start_process(_workplace(backup))
        except OSError as error:
            _give_up(backup, f"Cannot write in {folder}: {error.strerror}.")

    def _look_in_on(self, backup: Backup, process: subprocess.Popen[bytes]) -> None:
        still_ours = running_backups().filter(pk=backup.pk).update(seen_at=timezone.now())
        if still_ours and process.poll() is not None:
            _collect(backup, process.returncode)
        elif still_ours and timezone.now() - backup.started_at < LONGEST_RUN:
            return
        else:
            process.kill()
            process.wait()
            _give_up(backup, "It took too long, and was stopped.")
        self._run = None


def _workplace(backup: Backup) -> Path:
    """Nothing has a backup's name until it is whole."""
    return backup.file.with_name(f".unfinished-{backup.token}")


def _start_process(workplace: Path) -> subprocess.Popen[bytes]:
    workplace.mkdir(mode=0o700)
    command = [sys.executable, "-c", PROGRAM, "backup", "--no-record", str(workplace / DRAFT)]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
    with (workplace / ERRORS).open("wb") as errors:
        return subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=errors)


def _collect(backup: Backup, exit_code: int) -> None:
    workplace = _workplace(backup)
    try:
        if exit_code:
            said = (workplace / ERRORS).read_text(errors="replace").strip().rpartition("\n")[2]
            return _give_up(backup, said.removeprefix("CommandError: ") or f"Its process ended with code {exit_code}.")
        # It is in place already if the database failed at the last try.
        if not backup.file.exists():
            (workplace / DRAFT).rename(backup.file)
        shutil.rmtree(workplace, ignore_errors=True)
        record_saved(backup)
    except OSError as error:
        _give_up(backup, f"Cannot write {backup.path}: {error.strerror}.")


def _give_up(backup: Backup, fault: str) -> None:
    # First, since on a full disk this makes the room to record it.
    shutil.rmtree(_workplace(backup), ignore_errors=True)
    record_failed(backup, fault)
