"""The status page says what is wrong, and says so when nothing is."""

import shutil
from datetime import timedelta
from importlib import metadata

import pytest
from django.utils import timezone

from core import job_watch
from moderation.queries.backups import current_plan
from moderation.services.backups import record_command

GB = 1024**3


@pytest.fixture(autouse=True)
def _healthy(monkeypatch):
    monkeypatch.setattr(job_watch, "watches", {"deliver_mail": job_watch.Watch()})
    leave_free(monkeypatch, 5 * GB)


def leave_free(monkeypatch, free):
    usage = shutil.disk_usage(".")._replace(total=10 * GB, free=free)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


@pytest.fixture
def status(api, admin_user):
    return lambda: api(admin_user).get("/api/v1/site/status/").json()


def test_a_healthy_site_shows_its_version_disk_and_last_backup(browse, admin_user, tmp_path):
    assert "No backup is on record" in browse(admin_user).get("/site/status/").text
    (tmp_path / "copy").write_text("the site")
    record_command(tmp_path / "copy")
    page = browse(admin_user).get("/site/status/").text
    for words in ("Everything is working", metadata.version("paperworlds"), "5.0\xa0GB free", str(tmp_path / "copy")):
        assert words in page


def test_a_job_that_keeps_failing_is_a_problem_until_it_works(status):
    watch = job_watch.watches["deliver_mail"]
    watch.fail("It broke.")
    assert (status()["jobs"][0]["state"], status()["problems"]) == ("failing", [])
    watch.fail("It broke.")
    watch.fail("It broke.")
    assert status()["problems"] == ["The job “Deliver mail” is stuck or keeps failing."]
    watch.succeed()
    assert (status()["jobs"][0]["state"], status()["problems"]) == ("working", [])


def test_a_nearly_full_disk_is_a_problem(status, monkeypatch):
    leave_free(monkeypatch, GB // 10)
    assert "nearly full" in status()["problems"][0]


def test_queues_are_counted_and_only_the_sites_own_faults_are_problems(status, owner):
    now, long_ago = timezone.now(), timezone.now() - timedelta(hours=1)
    mail = owner.queued_mail.create(address="owner@example.org", subject="Private", stoppable=True)
    device = owner.devices.create(url="http://127.0.0.1/push", name="Phone", failures=3)
    owner.notices.create(about=1, due_at=now, mail=mail)
    owner.notices.create(about=1, due_at=long_ago, device=device)
    counts = [(queue["waiting"], queue["retrying"], queue["late"]) for queue in status()["queues"]]
    assert (counts, status()["problems"]) == ([(1, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 0)], [])
    owner.queued_mail.update(attempts=1)
    owner.devices.update(failures=0)
    assert status()["problems"] == ["Emails are not getting through.", "Notices by push are not getting through."]


def test_the_owner_plans_and_asks_for_backups_from_the_page_or_the_api(browse, api, admin_user):
    client = browse(admin_user)
    assert client.post("/site/status/", {"every_hours": 24, "keep": 0}).context["form"].errors.keys() == {"keep"}
    client.post("/site/status/", {"every_hours": 24, "keep": 3})
    answer = api(admin_user).patch("/api/v1/site/backups/", {"every_hours": 6}).json()
    assert (answer["every_hours"], answer["keep"], answer["under_way"]) == (6, 3, False)
    assert "One is being made now" in client.post("/site/status/back-up/", follow=True).text
    assert current_plan().asked
