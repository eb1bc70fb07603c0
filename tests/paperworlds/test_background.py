import asyncio
import sys
import threading

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

import leagues
from core import job_watch
from matches.live import hub
from paperworlds import background
from paperworlds.background import Job, load_jobs, run_in_background
from paperworlds.routing import route


@pytest.fixture(params=["import no_such_module", "JOBS = [print]", "jobs = []"])
def broken_jobs(request, tmp_path, monkeypatch):
    load_jobs()
    (tmp_path / "jobs.py").write_text(request.param)
    monkeypatch.setattr(leagues, "__path__", [str(tmp_path), *leagues.__path__])
    monkeypatch.setattr(leagues, "jobs", leagues.jobs)
    monkeypatch.delitem(sys.modules, "leagues.jobs")


def run_until(condition, jobs):
    async def watch():
        work = asyncio.create_task(run_in_background(jobs))
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.01)
        work.cancel()
        await asyncio.gather(work, return_exceptions=True)
        assert work.cancelled()

    asyncio.run(watch())


def test_the_clocks_and_deadlines_are_among_the_jobs():
    assert {"enforce_clocks", "fire_deadlines", "forget_old_keys", "tend_the_lab"} <= {job.name for job in load_jobs()}


def test_jobs_that_cannot_be_loaded_stop_the_serve_command(broken_jobs):
    with pytest.raises(ImproperlyConfigured, match=r"leagues\.jobs cannot be loaded"):
        call_command("serve", port=0)


def test_jobs_that_cannot_be_loaded_fail_the_start_of_any_server(broken_jobs):
    sent = []

    async def receive():
        return {"type": "lifespan.startup"}

    async def send(message):
        sent.append(message)

    asyncio.run(route(None)({"type": "lifespan"}, receive, send))
    assert [message["type"] for message in sent] == ["lifespan.startup.failed"]
    assert "leagues.jobs cannot be loaded" in sent[0]["message"]


@pytest.mark.parametrize("death", [ZeroDivisionError, SystemExit, asyncio.CancelledError])
def test_a_job_that_dies_is_logged_and_restarted_while_the_others_go_on(death, caplog, monkeypatch):
    monkeypatch.setattr(hub, "run", asyncio.Event().wait)
    deaths, ticks = [], []

    def die():
        deaths.append(len(ticks))
        raise death

    jobs = [Job("doomed", 0.01, die), Job("clock", 0.01, lambda: ticks.append(1))]
    run_until(lambda: len(deaths) > 2 and len(ticks) > deaths[2], jobs)
    assert caplog.text.count("doomed failed, and will start again.") >= 2


def test_pushing_to_sockets_is_restarted_whole_if_half_of_it_dies(caplog, monkeypatch):
    monkeypatch.setattr(background, "RESTART_SECONDS", 0.01)
    story = []

    async def listen(deliver):
        story.append("listening")
        try:
            await asyncio.Event().wait()
        finally:
            story.append("stopped")

    async def die():
        raise ZeroDivisionError

    monkeypatch.setattr(hub.wire, "run", listen)
    monkeypatch.setattr(hub, "_keep_sweeping", die)
    run_until(lambda: len(story) >= 4, [])
    assert story[:4] == ["listening", "stopped"] * 2
    assert "Pushing to sockets failed" in caplog.text


def test_a_job_that_keeps_failing_counts_as_stopped_until_it_works(monkeypatch):
    monkeypatch.setattr(hub, "run", asyncio.Event().wait)
    monkeypatch.setattr(background, "RETRY_SECONDS", 0.2)
    seen = []

    def daily():
        if ["daily"] not in seen:
            raise ZeroDivisionError
        seen.append("worked")

    def has_recovered():
        seen.append(job_watch.stopped_jobs())
        return "worked" in seen and seen[-1] == []

    run_until(has_recovered, [Job("daily", 24 * 3600, daily)])
    assert (seen[0], job_watch.is_running()) == ([], False)


def test_a_job_that_never_returns_counts_as_stopped(monkeypatch, settings):
    monkeypatch.setattr(hub, "run", asyncio.Event().wait)
    settings.JOB_STUCK_SECONDS = 0.3
    released = threading.Event()
    try:
        run_until(lambda: job_watch.stopped_jobs() == ["stuck"], [Job("stuck", 1, released.wait), Job("idle", 60, int)])
    finally:
        released.set()
