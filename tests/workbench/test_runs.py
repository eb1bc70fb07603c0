"""Runs in the background: claimed once, resumed, cancelled."""

import os

import msgspec
import pytest
from django.utils import timezone

from games.rules.registry import rulebook
from games.services import save_board
from tests.support.site import wait_until
from workbench.forms.trials import TrialForms
from workbench.lab.plan import Plan, entries_for, play
from workbench.models import Trial
from workbench.services.drafts import start_draft
from workbench.services.runner import LEASE, MOST_SETBACKS, Runner
from workbench.services.trials import MOST_GAMES, cancel_trial, start_trial

RUNS = "/api/v1/workbench/runs/"
# The lab's process yields to everything else, other tests included.
PATIENCE = 400
BRIEF = {"map": "pit", "round_limit": 2}


@pytest.fixture
def workers():
    runners = [Runner(), Runner()]
    yield runners
    for runner in runners:
        if runner.running:
            runner.running[1].stop()


@pytest.fixture
def trial(admin_user):
    return start_trial(admin_user, "arena", options=BRIEF, games=MOST_GAMES, level="easy")


def tend_until(runner, trial, condition):
    def tended():
        runner.tend()
        trial.refresh_from_db()
        return condition()

    wait_until(tended, "the lab gets there", PATIENCE)


def lose_touch():
    Trial.objects.update(heard_at=timezone.now() - LEASE)


def test_a_saved_board_is_measured_through_the_api(api, admin_user, owner, workers):
    board = save_board(owner, "arena", "Mine", rulebook("arena").boards[1].layout)
    body = {"game": "arena", "options": BRIEF | {"map": board.slug}, "games": 16, "level": "easy"}
    assert api(admin_user).post(RUNS, body).json()["status"] == "waiting"
    trial = Trial.objects.get()
    tend_until(workers[0], trial, lambda: not trial.under_way)
    run = api(admin_user).get(f"{RUNS}{trial.pk}/").json()
    assert (run["status"], run["played"], [finding["key"] for finding in run["findings"]]) == ("finished", 16, ["blue"])
    assert run["summary"][0] in api(admin_user).get(f"/workbench/arena/boards/{board.slug}/").text


@pytest.mark.parametrize(("drafted", "games"), [(True, 1000), (False, 16)])
def test_running_it_again_repeats_the_last_runs_terms(admin_client, admin_user, drafted, games):
    draft = start_draft(admin_user, "arena", "", {"weapons": {"rifle": {"price": 70}}}) if drafted else None
    first = start_trial(admin_user, "arena", draft, BRIEF, games, "easy", everything=drafted)
    cancel_trial(admin_user, first)
    url = draft.get_absolute_url() if draft else "/workbench/arena/boards/pit/"
    lab = admin_client.get(url).context["lab"]
    shown = {field.name: field.value() for field in (*lab.run, *lab.setting)}
    admin_client.post(url, {name: value for name, value in shown.items() if value is not None})
    again = Trial.objects.exclude(pk=first.pk).get()
    assert again.plan | {"seed": 0} == first.plan | {"seed": 0}
    assert (again.board, again.total) == ("pit", first.total)


def test_two_workers_run_one_trial_between_them_at_the_lowest_priority(admin_user, trial, workers):
    start_trial(admin_user, "paperfield")
    for worker in workers * 2:
        worker.tend()
    assert (workers[0].running[0], workers[1].running) == (trial, None)
    assert os.getpriority(os.PRIO_PROCESS, workers[0].running[1].process.pid) == 19


def test_another_worker_carries_on_from_the_saved_totals(admin_user, workers):
    trial = start_trial(admin_user, "arena", options=BRIEF, games=16, level="easy")
    plan = msgspec.convert(trial.plan, Plan)
    entries = entries_for(plan, "board")
    games = play(plan, entries)
    next(games)
    # No game lasts this long, so the total shows whether the saved one was kept.
    entries[0].before.rounds += 1000
    Trial.objects.update(status="running", claim="a dead worker", entries=msgspec.to_builtins(entries))
    lose_touch()
    tend_until(workers[0], trial, lambda: not trial.under_way)
    list(games)
    assert trial.read_entries() == entries


def test_a_worker_that_was_taken_for_dead_lets_go(trial, workers):
    workers[0].tend()
    process = workers[0].running[1].process
    lose_touch()
    workers[1].tend()
    workers[0].tend()
    assert (workers[0].running, workers[1].running[0]) == (None, trial)
    assert process.wait(PATIENCE) < 0


def test_cancelling_ends_the_process_and_lets_the_next_run_start(admin_user, trial, workers):
    waiting = start_trial(admin_user, "paperfield")
    workers[0].tend()
    process = workers[0].running[1].process
    cancel_trial(admin_user, trial)
    workers[0].tend()
    trial.refresh_from_db()
    assert (trial.status, trial.report.summary, workers[0].running[0]) == ("cancelled", [], waiting)
    assert process.wait(PATIENCE) < 0


def test_a_run_whose_process_keeps_dying_fails(trial, workers):
    def died():
        if workers[0].running:
            workers[0].running[1].stop()
        return not trial.under_way

    tend_until(workers[0], trial, died)
    assert (trial.status, trial.setbacks) == ("failed", MOST_SETBACKS)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"draft": 10**30}, 404),
        ({"game": "arena", "games": 10**9}, 400),
        ({"game": "arena", "options": {"map": "atlantis"}}, 400),
    ],
)
def test_a_run_that_makes_no_sense_is_refused(api, admin_user, body, status):
    assert api(admin_user).post(RUNS, body).status_code == status
    assert not Trial.objects.exists()


def test_a_first_run_starts_on_the_rules_of_new_leagues(admin_user):
    form = TrialForms("arena", admin_user, None, None).setting
    assert rulebook("arena").rule_set_of({name: form[name].value() for name in form.fields}).slug == "tournament"
