import pytest

from teams.queries.audit import faults


@pytest.fixture(autouse=True)
def _books_balance(db):
    yield
    assert list(faults()) == []


@pytest.fixture
def do(api, admin_user):
    """`do("hide", "team", marines)` acts as the site's owner, and insists on `status`."""

    def act(what, kind, row, status=200, **more):
        answer = api(admin_user).post(f"/api/v1/site/things/{kind}/{row.pk}/", {"act": what, **more})
        assert answer.status_code == status, answer.content
        return answer.json()

    return act


@pytest.fixture
def report(api):
    def send(user, kind, key, status=201, **more):
        answer = api(user).post("/api/v1/site/reports/", {"kind": kind, "id": key, **more})
        assert answer.status_code == status, answer.content
        return answer.json()

    return send
