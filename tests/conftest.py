"""The fixed cast: an owner, an opponent and an outsider, with teams and matches between the first two."""

import os

import pytest
from django.core.cache import cache
from django.test import Client
from rest_framework.test import APIClient

from games.models import Weapon
from games.tables.editing import restore_printed_tables
from leagues.services.create import create_league
from teams.services.create import create_team
from tests.support.matches import start_match
from tests.support.site import Site


@pytest.fixture(autouse=True)
def _printed_tables(request):
    """A test that uses real transactions ends by emptying the database, seed data too."""
    if request.node.get_closest_marker("django_db") or {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("db")
        cache.clear()
        if not Weapon.objects.exists():
            restore_printed_tables()


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create_user("owner", password="paper and ink")


@pytest.fixture
def opponent(django_user_model):
    return django_user_model.objects.create_user("opponent", password="paper and ink")


@pytest.fixture
def outsider(django_user_model):
    return django_user_model.objects.create_user("outsider", password="paper and ink")


@pytest.fixture
def api(db):
    """`api(user).post("/api/v1/...", {...})`. With no user it is anonymous."""

    def client_for(user=None):
        client = APIClient()
        if user:
            client.force_login(user)
        return client

    return client_for


@pytest.fixture
def marines(owner):
    return create_team(owner, "Tin Hats", "arena", "marines")


@pytest.fixture
def zombies(opponent):
    return create_team(opponent, "Shamblers", "arena", "zombies")


@pytest.fixture
def live_match(marines, zombies):
    """A staked match that has just started, with the owner as Blue."""
    return start_match(marines, zombies)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A real server with a database of its own, shared by the session's tests."""
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture
def own_site(tmp_path):
    """A real server that this test may kill, restart or rewrite the tables of."""
    with Site(tmp_path / "site") as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skipped test: {report.longrepr}"
    return report


@pytest.fixture
def browse(db):
    """`browse(user)` is a client signed in as that user. With no user it is anonymous."""

    def client_for(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for


@pytest.fixture
def league(owner):
    return create_league(owner, "Thursday Club", "arena", time_zone="Europe/London")
