import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from django.urls import reverse

from core.refusals import TooFast
from core.spreadsheets import downloads
from core.spreadsheets.downloads import MOST_IN_LINE, export_turn


@pytest.fixture
def paths(league, marines):
    return [
        reverse("leagues:export", args=[league.pk, "table", "csv"]),
        reverse("teams:export", args=[marines.pk, "csv"]),
        reverse("workbench:export_weapons", args=["arena", "csv"]),
        f"/api/v1/leagues/{league.pk}/export/table.csv",
        f"/api/v1/teams/{marines.pk}/export.csv",
        "/api/v1/games/arena/weapons/export.csv",
    ]


def test_every_download_counts_towards_its_addresses_limit(admin_client, paths, settings):
    settings.RATE_LIMITS = True
    assert {admin_client.get(path, REMOTE_ADDR="192.0.2.71").status_code for path in paths * 5} == {200}
    assert {admin_client.get(path, REMOTE_ADDR="192.0.2.71").status_code for path in paths} == {429}
    assert admin_client.get(paths[0], REMOTE_ADDR="192.0.2.72").status_code == 200


def test_every_download_waits_for_the_one_being_made_and_then_gives_up(admin_client, monkeypatch, paths, rf):
    monkeypatch.setattr(downloads, "LONGEST_WAIT_SECONDS", 0.01)
    with export_turn(rf.get("/")):
        assert {admin_client.get(path).status_code for path in paths} == {429}
    assert admin_client.get(paths[0].replace(".csv", ".pdf")).status_code == 404
    assert admin_client.get(paths[0]).status_code == 200


def test_those_in_line_are_served_one_at_a_time_and_one_too_many_is_turned_away(rf):
    making = []

    def make():
        with export_turn(rf.get("/")):
            making.append("file")
            time.sleep(0.005)
            at_once = len(making)
            making.pop()
            return at_once

    with ThreadPoolExecutor(MOST_IN_LINE) as pool, export_turn(rf.get("/")):
        asked = [pool.submit(make) for _ in range(MOST_IN_LINE)]
        turned_away = next(as_completed(asked))
    assert isinstance(turned_away.exception(), TooFast)
    assert [each.result() for each in asked if each is not turned_away] == [1] * (MOST_IN_LINE - 1)
