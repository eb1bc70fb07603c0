from contextlib import contextmanager
from functools import partial

import pytest

from core.refusals import Refusal
from teams.queries.audit import faults
from tests.leagues.club import Club


@pytest.fixture
def club(db, owner):
    """`club("ABCD", format="swiss")` is the owner's league with those paper teams. The books must then balance."""
    yield partial(Club, owner)
    assert list(faults()) == []


@pytest.fixture
def refused():
    @contextmanager
    def with_code(code):
        with pytest.raises(Refusal) as caught:
            yield
        assert caught.value.code == code

    return with_code
