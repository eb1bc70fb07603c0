import pytest

from campaigns.services.campaigns import start_campaign


@pytest.fixture
def campaign(owner):
    return start_campaign(owner, "arena", "Tin Hats")
