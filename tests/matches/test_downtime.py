"""Nobody loses time while their moves cannot be saved."""

import time

import pytest
from django.db import OperationalError

from core.refusals import Unavailable
from matches import clocks, jobs
from matches.clocks import TimeControl
from matches.models import Pulse
from matches.play import store
from matches.workers import Worker, is_alive, this_worker
from tests.support.matches import act, seen_by_mover, start_match

END = {"type": "end"}
ELSEWHERE = 77


class Game:
    """A match with a minute on each clock, on a worker that beats once a second."""

    def __init__(self, monkeypatch, teams):
        self.ms = clocks.now_ms()
        monkeypatch.setattr(time, "time_ns", lambda: self.ms * 1_000_000)
        self.match = start_match(*teams, clock=TimeControl("live", minutes=1))
        clocks.beat()

    def serve(self, seconds, beside=None):
        for _ in range(seconds):
            self.ms += 1000
            if beside:
                Pulse(pk=beside, at_ms=self.ms).save()
            jobs.enforce_clocks()

    @property
    def left(self):
        return round(seen_by_mover(self.match)["clock"]["blue"] / 1000)

    @property
    def status(self):
        return seen_by_mover(self.match)["status"]


@pytest.fixture
def game(monkeypatch, marines, zombies):
    this_worker.start()
    yield Game(monkeypatch, (marines, zombies))
    this_worker.stop()


@pytest.fixture
def neighbour(game):
    worker = Worker()
    worker.start()
    yield worker
    worker.stop()


def test_clocks_run_while_every_worker_answers(game):
    game.serve(10, beside=ELSEWHERE)
    assert game.left == 50


def test_clocks_wait_for_a_silent_worker_on_another_machine_but_not_for_ever(game):
    game.serve(10, beside=ELSEWHERE)
    game.serve(60)
    assert game.left == 50
    game.serve(11)
    assert game.left == 40


def test_after_a_long_outage_the_first_worker_back_waits_for_the_others(game):
    game.serve(10, beside=ELSEWHERE)
    game.ms += 600_000
    game.serve(15)
    assert game.left == 50
    game.serve(5, beside=ELSEWHERE)
    assert game.left == 45


def test_clocks_wait_for_a_worker_on_this_machine_for_as_long_as_it_lives(game, neighbour):
    game.serve(10, beside=neighbour.number)
    game.serve(70)
    assert game.left == 50
    neighbour.stop()
    game.serve(6)
    assert game.left == 45


def test_a_new_worker_takes_the_place_of_one_that_has_gone(neighbour):
    number = neighbour.number
    neighbour.stop()
    neighbour.start()
    assert neighbour.number == number != this_worker.number


def test_a_workers_file_that_cannot_be_opened_stops_neither_clocks_nor_other_workers(game, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "workers" / str(ELSEWHERE)).mkdir(parents=True)
    game.serve(10, beside=ELSEWHERE)
    game.serve(71)
    assert game.left == 40
    newcomer = Worker()
    newcomer.start()
    assert is_alive(newcomer.number)
    newcomer.stop()


def test_time_is_not_called_in_the_seconds_before_a_silence_is_noticed(game):
    game.serve(59, beside=ELSEWHERE)
    game.serve(10)
    assert (game.status, game.left) == ("live", 1)
    game.serve(1, beside=ELSEWHERE)
    assert game.status == "finished"


def test_clocks_stop_while_a_save_hangs_though_the_database_answers_others(game):
    game.serve(58)
    with this_worker.saving():
        game.serve(90)
        assert not this_worker.can_save()
    game.serve(1)
    assert (game.status, game.left, this_worker.can_save()) == ("live", 2, True)


def test_clocks_stop_while_moves_are_refused_though_the_pulse_is_saved(game, monkeypatch):
    def refuse(*_):
        raise OperationalError("could not extend file")

    with monkeypatch.context() as full:
        full.setattr(store, "save", refuse)
        for _ in range(5):
            with pytest.raises(Unavailable):
                act(game.match, END)
            game.serve(4)
    act(game.match, END)
    assert game.left == 60


def test_a_move_that_waited_for_a_lock_past_its_deadline_is_in_time(game, monkeypatch):
    game.serve(50)
    lock, waits = store.lock, [25_000]

    def lock_slowly(ids):
        game.ms += waits.pop() if waits else 0
        return lock(ids)

    monkeypatch.setattr(store, "lock", lock_slowly)
    act(game.match, END)
    assert (game.status, game.left) == ("live", 10)
