from functools import partial

import pytest

from teams.queries.audit import faults
from tests.leagues.club import Club, refused


@pytest.fixture
def club(db, owner):
    """`club("ABCD", format="swiss")` is the owner's league with those paper teams. The books must then balance."""
    yield partial(Club, owner)
    assert list(faults()) == []


@pytest.fixture(name="refused")
def _refused():
    return refused
