"""The queue of reviews: progress, restarts and failures."""

import os

import pytest
from django.db.models import F

from reviews.maths.process import NICENESS
from reviews.models import Review
from reviews.services import runner, wishes
from teams.services.create import create_team
from tests.support.matches import resign, start_match
from tests.support.site import wait_until


@pytest.fixture
def ask(api):
    return lambda match: api().get(f"/api/v1/matches/{match.code}/review/")


def let_pass(time):
    Review.objects.update(heard_at=F("heard_at") - time)


def test_it_is_worked_out_in_a_process_of_low_priority(ask, resigned):
    worker = runner.Runner()
    ask(resigned)
    worker.tend_reviews()
    process = worker.running[1]

    assert os.getpriority(os.PRIO_PROCESS, process.process.pid) >= NICENESS
    wait_until(lambda: process.ended, "the review is worked out", 300)
    worker.tend_reviews()
    assert len(ask(resigned).json()["turning_points"]) == 3


def test_progress_rises_and_a_second_review_waits_its_turn(ask, worker, resigned, owner, opponent):
    second = start_match(create_team(owner, "North", "arena"), create_team(opponent, "South", "arena"))
    resign(second, owner)
    ask(resigned)
    worker.tend_reviews()
    ask(second)
    seen = []
    for _ in range(2):
        worker.running[1].step()
        worker.tend_reviews()
        seen.append(ask(resigned).json()["progress"])

    assert 0 < seen[0] < seen[1] < 1
    assert ask(second).json() == {"status": "waiting", "progress": 0, "ahead": 1}
    worker.running[1].finish()
    worker.tend_reviews()
    assert (ask(resigned).status_code, ask(second).json()["status"]) == (200, "working")


def test_a_review_that_a_restart_cut_short_is_taken_up_again_unasked(ask, worker, resigned):
    ask(resigned)
    worker.tend_reviews()
    restarted = runner.Runner()
    restarted.tend_reviews()
    assert restarted.running is None

    let_pass(runner.LEASE)
    restarted.tend_reviews()
    # The first worker was only slow, and finds that the review is no longer its own.
    worker.tend_reviews()
    restarted.running[1].finish()
    restarted.tend_reviews()

    assert worker.running is None
    assert ask(resigned).status_code == 200


def test_a_review_whose_process_keeps_dying_fails_and_can_be_asked_for_later(ask, worker, resigned):
    ask(resigned)
    worker.tend_reviews()
    for _ in range(runner.MOST_SETBACKS):
        worker.running[1].stop()
        worker.tend_reviews()

    assert worker.running is None
    assert ask(resigned).status_code == 503
    let_pass(wishes.SECOND_CHANCE)
    assert ask(resigned).status_code == 202
    worker.tend_reviews()
    assert ask(resigned).json()["status"] == "working"
