from unittest.mock import Mock

import pytest
from django.db import OperationalError

from core import shortages
from teams.models import Team
from tests.support.pages import words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("key", [{}, {"idempotency_key": "one"}], ids=["plain", "with a key"])
def test_a_page_says_that_the_disk_is_full(browse, owner, monkeypatch, key):
    client = browse(owner)
    monkeypatch.setattr(shortages, "shortage", lambda: shortages.OUT_OF_SPACE)
    monkeypatch.setattr(Team, "save_base", Mock(side_effect=OperationalError))
    page = client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"} | key)
    assert (page.status_code, "disk is full" in words(page)) == (503, True)
