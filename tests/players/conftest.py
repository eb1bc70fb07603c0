from functools import partial

import pytest

from tests.leagues.club import Club


@pytest.fixture
def organiser(django_user_model):
    return django_user_model.objects.create_user("organiser")


@pytest.fixture
def club(organiser):
    """`club("ABCD", format="swiss")` is a league with those paper teams."""
    return partial(Club, organiser)


@pytest.fixture
def rivals(club, owner, opponent):
    """An open league in which the owner plays Aces and the opponent Bats."""

    def found(**settings):
        league = club(**settings)
        league.join("Aces", owner, invitation=league.league.invitation)
        league.join("Bats", opponent, invitation=league.league.invitation)
        return league

    return found


@pytest.fixture
def profile(api):
    def read(player, reader=None):
        response = api(reader).get(f"/api/v1/players/{player}/")
        assert response.status_code == 200
        return response.json()

    return read


@pytest.fixture
def guest(django_user_model):
    return django_user_model.objects.create_user("Guest 0042", is_guest=True)
