"""Whatever starts a server, a browser or another copy of the project. `./run test --quick` leaves this folder out."""

import pytest

from tests.support.site import Site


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
