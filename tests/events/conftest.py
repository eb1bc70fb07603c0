from functools import partial

import pytest

from teams.queries.audit import faults
from tests.events.evening import Evening
from tests.leagues.club import Club


@pytest.fixture
def club(db, owner):
    yield partial(Club, owner)
    assert list(faults()) == []


@pytest.fixture
def evening(db, owner):
    """`evening("ABCD")` is the owner's event, with those players checked in. The books must then balance."""
    yield partial(Evening, owner)
    assert list(faults()) == []
