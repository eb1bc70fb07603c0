import shutil
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from core import job_watch
from core.job_watch import Watch
from matches import clocks
from matches.workers import this_worker


def health():
    response = async_to_sync(AsyncClient().get)("/healthz")
    return response.status_code, response.json().get("code"), response.json().get("detail")


@pytest.fixture
def watches(db, monkeypatch):
    """Those of a worker in good health."""
    monkeypatch.setattr(job_watch, "watches", {"enforce_clocks": Watch()})
    this_worker.start()
    clocks.beat()
    yield job_watch.watches
    this_worker.stop()


def test_asking_costs_one_read_and_no_write(watches, django_assert_num_queries):
    with django_assert_num_queries(1) as queries:
        assert health()[0] == 200
    assert queries[0]["sql"].startswith("SELECT")


def test_a_server_without_its_background_work_is_unhealthy(watches):
    watches.clear()
    assert health()[:2] == (503, "jobs_stopped")


def test_a_stuck_job_is_named(watches):
    watches["fire_deadlines"] = Watch(stuck_at=0)
    assert health() == (503, "jobs_stopped", "This background work is stuck or keeps failing: fire_deadlines.")


def test_a_worker_whose_pulse_is_not_being_saved_is_unhealthy(watches):
    this_worker.pulsed_ms -= 6000
    assert health()[:2] == (503, "cannot_save")


def test_a_full_disk_under_sqlite_is_named(watches, monkeypatch):
    monkeypatch.setattr("core.shortages.connection", SimpleNamespace(vendor="sqlite", settings_dict={"NAME": "site"}))
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert health()[:2] == (503, "disk_full")
