import pytest

from reviews.services import runner, wishes
from tests.reviews.support import ProcessHere, play_out
from tests.support.matches import resign


@pytest.fixture(autouse=True)
def _no_wishes(monkeypatch):
    monkeypatch.setattr(wishes, "_wishes", set())


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setattr(runner, "start_reviewing", ProcessHere)
    return runner.Runner()


@pytest.fixture
def review_of(api, worker):
    """Asks for a match's review, works it out and returns it."""

    def review(match, user=None):
        address = f"/api/v1/matches/{match.code}/review/"
        assert api(user).get(address).status_code == 202
        worker.tend_reviews()
        worker.running[1].finish()
        worker.tend_reviews()
        answer = api(user).get(address)
        assert answer.status_code == 200
        return answer.json()

    return review


@pytest.fixture
def resigned(live_match, owner):
    """Blue gave it up after a few turns."""
    match = play_out(live_match.code, steps=20)
    resign(match, owner)
    return match
