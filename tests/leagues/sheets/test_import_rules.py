"""An import obeys the rules of entering by hand, and holds the lock only to write."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import DEFAULT_DB_ALIAS, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from leagues.services import entries, importing, online, reports
from leagues.services.rehearsal import rehearsal
from leagues.sheets.results import import_results
from matches.models import Match

HEAD = "blue,red,winner,date\n"


def test_rows_before_a_draw_cannot_outnumber_the_fixtures_or_be_years_ahead(club, send):
    night = club("ABC", format="round_robin")
    soon, far = (timezone.now().date() + timedelta(days=days) for days in (100, 800))
    rows = send(night.league, f"{HEAD}A,B,A,{soon}\nB,A,B,\nA,C,A,{far}\n").json()["rows"]
    assert [row["row"] for row in rows] == [3, 4]
    assert "already played" in rows[0]["detail"]
    assert not night.season.circuit.results.exists()


def test_only_the_report_of_the_very_game_is_dropped(club, send):
    night = club()
    night.join("A")
    night.join("B")
    reports.report_result(night.player("A"), night.season, night["A"], night["B"], "blue")
    assert send(night.league, f"{HEAD}A,B,B,").status_code == 200
    assert night.season.reports.count() == 1
    assert send(night.league, f"{HEAD}B,A,A,").status_code == 200
    assert night.season.reports.count() == 0


def test_paper_teams_may_be_imported_among_computer_teams_as_they_may_be_added(club, owner, send):
    night = club(format="swiss")
    entries.add_teams(owner, night.season, "AB", computer="easy")
    night.start()
    assert send(night.league, "name\nC", "teams").json()["teams_created"] == ["C"]


@pytest.mark.parametrize("format", ["open", "knockout"])
def test_an_import_can_be_taken_back(format, club, send):
    night = club(format=format)
    send(night.league, "name\nA\nB\nC\nD", "teams")
    if format == "knockout":
        night.start()
    before = night.to_play(), night.money(), night.points()
    assert send(night.league, f"{HEAD}A,D,A,\nB,C,B,\nA,B,B,").status_code == 200
    assert night.champions() == (["B"] if format == "knockout" else [])
    night.take_back()
    assert (night.to_play(), night.money(), night.points()) == before
    if format == "open":
        night.take_back()
        assert night.money() == {}


def test_a_row_calls_off_the_match_that_was_being_set_up_for_its_fixture(club, send):
    night = club(format="double_round_robin")
    night.join("A")
    night.join("B")
    night.start()
    match = online.play_fixture(night.player("A"), night.fixture("A", "B"))
    assert send(night.league, f"{HEAD}A,B,A,\nA,B,B,").status_code == 200
    match.refresh_from_db()
    assert (match.status, night.to_play()) == (Match.Status.CANCELLED, [])


def test_a_preview_only_reads(club, owner):
    night = club("AB", format="round_robin", start=True)
    with CaptureQueriesContext(connections[DEFAULT_DB_ALIAS]) as queries:
        assert import_results(owner, night.season, f"{HEAD}A,B,A,".encode(), preview=True).summary == "1 result"
    assert {query["sql"].split()[0] for query in queries} == {"SELECT", "WITH"}


@pytest.mark.parametrize(("times", "status", "money"), [(1, 200, {"A": 690, "B": 100}), (3, 409, {"A": 350, "B": 320})])
def test_an_import_is_redone_or_refused_if_the_league_moves_on(times, status, money, club, monkeypatch, send):
    night, other, purchases = club("AB"), club("XY"), ["cudgel"] * times

    @contextmanager
    def interrupted(league):
        with rehearsal(league):
            yield
        # Another league uses up ids each time, which is no reason to begin again.
        other.beat("X", "Y")
        if purchases:
            night.buy("B", purchases.pop())

    monkeypatch.setattr(importing, "rehearsal", interrupted)
    assert send(night.league, f"{HEAD}A,B,A,").status_code == status
    assert night.money() == money
