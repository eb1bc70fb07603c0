"""The fixed cast: an owner, an opponent and an outsider, with teams and matches between the first two."""

import os
from pathlib import Path

import pytest
from django.core.cache import cache
from django.test import Client
from rest_framework.test import APIClient

from games.models import Weapon
from games.tables.editing import restore_printed_tables
from leagues.services.create import create_league
from teams.services.create import create_team
from tests.support.matches import start_match

E2E = Path(__file__).parent / "e2e"


@pytest.fixture(autouse=True)
def _printed_tables(request):
    """A test that uses real transactions ends by emptying the database, seed data too."""
    if _uses_the_orm(request.node):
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


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out whatever starts a server or a browser")
    parser.addoption("--lag", type=float, default=0, help="hold up Chromium's traffic by up to this many seconds")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("--quick") and collection_path == E2E else None


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        in_browser = "browser" in item.fixturenames
        if in_browser:
            item.add_marker("browser")
        if (_uses_the_orm(item) or E2E in item.path.parents) and not (
            in_browser or item.get_closest_marker("no_database")
        ):
            item.add_marker("database")
    yield
    # The slow files go first, so that no core is left to finish one alone.
    items.sort(key=lambda item: E2E not in item.path.parents)


def _uses_the_orm(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)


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
