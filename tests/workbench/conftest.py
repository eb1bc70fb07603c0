from functools import partial

import pytest

from games.tables.editing import apply_edits
from teams.queries.audit import faults
from tests.leagues.club import Club


@pytest.fixture
def designer(django_user_model):
    """An admin who is not a superuser."""
    return django_user_model.objects.create_user("designer", is_staff=True)


@pytest.fixture
def staff(api, designer):
    return api(designer)


@pytest.fixture
def edit(admin_user):
    """`edit("rifle", price=70)` publishes that at once."""
    return lambda slug, **cells: apply_edits(admin_user, "arena", {"weapons": {slug: cells}})


@pytest.fixture
def club(db, owner):
    """`club("AB")` is the owner's league with those paper teams. The books must then balance."""
    yield partial(Club, owner)
    assert list(faults()) == []
