import pytest

from leagues.services.create import create_league
from leagues.services.seasons import start_season
from teams.models import Team
from tests.support.sheets import FORMS

SHEET = [["name", "roster"], ["Müller", "Zombies"], ["Åsa's Rödluvor", ""]]


def entrants(league):
    return [(entry.name, entry.team.roster) for entry in league.season.entrants()]


@pytest.mark.parametrize("form", ["utf-8", "windows-1252 with semicolons", "untidy xlsx"])
def test_teams_are_entered_in_row_order(form, league, send):
    assert send(league, FORMS[form](SHEET), "teams").json()["teams_created"] == ["Müller", "Åsa's Rödluvor"]
    assert entrants(league) == [("Müller", "zombies"), ("Åsa's Rödluvor", "marines")]


def test_a_list_that_has_grown_adds_only_the_newcomers(league, send):
    send(league, "Team\nA\n", "teams")
    assert send(league, "Team\na\n", "teams").json()["code"] == "already_imported"
    assert send(league, "Team\na\nB\n", "teams").json()["teams_created"] == ["B"]


def test_bad_rows_are_named_and_save_nothing(league, send):
    answer = send(league, "name,roster\nA,\nB,Pirates\na,\nDraw,\n,marines\n", "teams").json()
    assert [fault["row"] for fault in answer["rows"]] == [3, 4, 5, 6]
    assert (
        "Row 3: Roster is “Pirates”. Write Marines or Zombies. Row 4: This team is already in row 2."
        in answer["detail"]
    )
    assert not Team.objects.exists()


def test_a_preview_saves_nothing(league, send):
    assert send(league, "name\nA\n", "teams", preview="true").json()["summary"] == "1 new team"
    assert not Team.objects.exists()


def test_no_team_joins_once_the_fixtures_are_drawn(owner, send):
    league = create_league(owner, "Cup", "paperfield", format="round_robin")
    send(league, "name,roster\nA,ignored\nB,\n", "teams")
    start_season(owner, league.season)
    assert "The fixtures are drawn" in send(league, "name\nC\n", "teams").json()["detail"]
    assert entrants(league) == [("A", ""), ("B", "")]
