"""The schedule, what is kept and what is deleted. A tiny program stands in for the one that copies the database."""

import shutil
from datetime import timedelta

import pytest
from django.db.models import F

from core.refusals import Forbidden, Refusal
from moderation.models.backups import Backup
from moderation.queries.status import site_status
from moderation.services import backup_runner as runner
from moderation.services.backup_runner import Runner
from moderation.services.backups import ask_for_backup, change_plan, record_command

WRITES = "import sys; open(sys.argv[-1], 'w').write('the site')"
FAILS = "import sys; open(sys.argv[-1], 'w').write('half'); sys.exit('CommandError: The disk hiccupped.')"
HANGS = "import time; time.sleep(30)"


@pytest.fixture
def folder(settings, tmp_path, monkeypatch, db):
    monkeypatch.setattr(runner, "PROGRAM", WRITES)
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


def tend(worker=None):
    """Do whatever is due, to its end."""
    worker = worker or Runner()
    worker.tend_backups()
    if worker._run:
        worker._run[1].wait()
        worker.tend_backups()
    return Backup.objects.first()


def later(**time):
    Backup.objects.update(started_at=F("started_at") - timedelta(**time), seen_at=F("seen_at") - timedelta(**time))


def next_day():
    later(days=1)
    return tend()


def backup_problems():
    return [problem for problem in site_status().problems if "backup" in problem.replace("/backups", "")]


def test_nothing_is_made_until_the_owner_chooses_and_then_once_a_period(folder, admin_user):
    assert (tend(), folder.exists()) == (None, False)
    change_plan(admin_user, every_hours=24)
    first = tend()
    assert (first.state, first.file.read_text(), list(folder.iterdir())) == ("saved", "the site", [first.file])
    later(hours=23)
    assert tend() == first
    later(days=9)
    second = tend()
    assert (second != first, tend()) == (True, second)


def test_a_backup_dated_by_a_wrong_clock_does_not_stop_the_schedule(folder, admin_user):
    change_plan(admin_user, every_hours=24)
    first = tend()
    later(days=-400)
    assert tend() != first


def test_a_second_worker_leaves_a_running_backup_alone(folder, admin_user):
    change_plan(admin_user, every_hours=1)
    first = Runner()
    first.tend_backups()
    ask_for_backup(admin_user)
    assert tend().state == "running"
    first._run[1].wait()
    assert (tend(first).state, tend().state, Backup.objects.count()) == ("saved", "saved", 1)


def test_only_its_own_surplus_files_are_deleted(folder, admin_user):
    change_plan(admin_user, every_hours=24, keep=2)
    replaced, oldest = tend(), next_day()
    replaced.file.write_text("the owner's own file, under the same name")
    lookalike, by_command = folder / "paperworlds-2001-01-01-000000-00000000.sqlite3", folder / "by hand.sqlite3"
    for file in (lookalike, by_command):
        file.write_text("the site")
    record_command(by_command)
    kept = [next_day().file, next_day().file]
    for _ in range(3):
        ask_for_backup(admin_user)
        kept.append(tend().file)
    del kept[2]
    assert not oldest.file.exists()
    assert set(folder.iterdir()) == {replaced.file, lookalike, by_command, *kept}


def test_files_in_a_former_folder_are_left(folder, admin_user, settings):
    change_plan(admin_user, every_hours=24, keep=1)
    first = tend()
    settings.BACKUP_DIR = folder / "new"
    assert next_day().file.exists() and first.file.exists()


def test_a_failure_deletes_nothing_is_shown_and_is_tried_again(folder, admin_user, browse, monkeypatch):
    change_plan(admin_user, every_hours=24, keep=1)
    good = tend()
    monkeypatch.setattr(runner, "PROGRAM", FAILS)
    failed = next_day()
    assert (failed.state, list(folder.iterdir()), tend()) == ("failed", [good.file], failed)
    assert "The last backup failed. The disk hiccupped." in browse(admin_user).get("/site/status/").text
    monkeypatch.setattr(runner, "PROGRAM", WRITES)
    later(minutes=16)
    assert [tend().file] == list(folder.iterdir()) != [good.file]
    assert backup_problems() == []


def test_a_folder_that_cannot_be_made_is_named(folder, admin_user):
    folder.write_text("A file is in the way.")
    ask_for_backup(admin_user)
    tend()
    assert backup_problems() == [f"The last backup failed. Cannot write in {folder}: File exists."]


def test_a_backup_that_would_fill_the_disk_is_not_begun(folder, admin_user, monkeypatch):
    nearly_full = shutil.disk_usage(folder.parent)._replace(free=runner.SPARE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    ask_for_backup(admin_user)
    assert "a backup needs" in tend().fault
    assert list(folder.iterdir()) == []


def test_a_backup_whose_worker_died_is_cleared_away(folder, admin_user):
    ask_for_backup(admin_user)
    died = Runner()
    died.tend_backups()
    died._run[1].wait()
    later(minutes=3)
    assert (tend().fault, list(folder.iterdir())) == ("The server stopped before it was finished.", [])


def test_a_backup_that_hangs_is_stopped(folder, admin_user, monkeypatch):
    monkeypatch.setattr(runner, "PROGRAM", HANGS)
    ask_for_backup(admin_user)
    worker = Runner()
    worker.tend_backups()
    process = worker._run[1]
    later(hours=5)
    worker.tend_backups()
    assert (tend().state, process.poll()) == ("running", None)
    monkeypatch.setattr(runner, "LONGEST_RUN", timedelta(0))
    worker.tend_backups()
    assert (Backup.objects.get().state, list(folder.iterdir())) == ("failed", [])
    assert process.poll() is not None


@pytest.mark.parametrize("plan", [{"keep": 0}, {"keep": 366}, {"every_hours": 5}, {"every_hours": -1}])
def test_a_plan_out_of_bounds_is_refused(admin_user, plan):
    with pytest.raises(Refusal):
        change_plan(admin_user, **plan)


def test_only_the_owner_plans_or_asks(owner):
    owner.is_staff = True
    for service in (change_plan, ask_for_backup):
        with pytest.raises(Forbidden):
            service(owner)
