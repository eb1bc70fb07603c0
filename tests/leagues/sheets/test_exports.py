from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.services import corrections
from leagues.services.create import configure, create_league
from leagues.services.entries import enter
from leagues.services.seasons import end_stage, start_season
from teams.models import Result
from teams.services.corrections import Amendment
from teams.services.create import create_team
from teams.services.shop import buy
from tests.support.sheets import AWKWARD_NAMES, as_csv, opened

FORMATS = ["csv", "xlsx"]
HEAD = "blue,red,winner\n"


@pytest.fixture
def export(api):
    def get(league, what, extension="csv", user=None):
        return api(user).get(f"/api/v1/leagues/{league.pk}/export/{what}.{extension}", headers={"Accept": "text/csv"})

    return get


@pytest.mark.parametrize("extension", FORMATS)
def test_a_team_that_bought_a_rifle_a_sword_and_a_cudgel_has_220(extension, api, marines, owner):
    for weapon in ("rifle", "sword", "cudgel"):
        buy(owner, marines, weapon)
    page = api().get(reverse("teams:export", args=[marines.pk, extension]))
    rows = opened(page.content)
    assert dict(zip(rows[0], rows[1], strict=True))["money"] == "220"
    assert ["Rifle", "4", "6", "", "90"] in rows
    assert ["Little Joe", "25", "4", "4", "2"] in rows
    assert [row[-2:] for row in rows[-4:]] == [["350", "350"], ["-90", "260"], ["-30", "230"], ["-10", "220"]]
    assert opened(api().get(f"/api/v1/teams/{marines.pk}/export.{extension}").content) == rows


def test_a_team_with_no_money_exports_its_record(api, owner):
    team = create_team(owner, "Greens", "paperfield")
    rows = opened(api().get(reverse("teams:export", args=[team.pk, "csv"])).content)
    assert rows == [["name", "game", "wins", "draws", "losses"], ["Greens", "Paperfield", "0", "0", "0"]]


@pytest.mark.parametrize("extension", FORMATS)
def test_exports_import_into_another_league_with_the_same_names_and_money(extension, export, league, owner, send):
    games = [[blue, red, red] for blue, red in pairwise(AWKWARD_NAMES) if "'=x" not in (blue, red)]
    send(league, as_csv([["blue", "red", "winner"], *games]), create_teams="true")
    copy = create_league(owner, "Copy", "arena", time_zone="Europe/London")
    assert send(copy, export(league, "table", extension).content, "teams").status_code == 200
    assert send(copy, export(league, "results", extension).content).status_code == 200
    first, second = ({entry.name: entry.money for entry in each.season.entrants()} for each in (league, copy))
    assert first == second
    assert set(first) == set(AWKWARD_NAMES) - {"'=x"}


def test_a_leagues_own_export_is_not_counted_again(export, league, send):
    send(league, HEAD + "A,B,A", create_teams="true")
    assert send(league, export(league, "season", "xlsx").content).json()["code"] == "repeated_rows"
    assert send(league, export(league, "results").content, repeats="skip").json()["code"] == "already_imported"


def test_the_table_results_and_ledgers_show_a_voided_game_as_the_league_does(export, league, owner, send):
    send(league, "blue,red,winner,blue_kills,date\nA,B,A,4,2027-03-28 23:00\nA,B,B,,", create_teams="true")
    corrections.correct(owner, league.season, Result.objects.last(), Amendment(void=True), reason="Never played")
    assert opened(export(league, "table").content)[1] == "1,A,1,1,0,0,4,0,3,Points,700,0,Marines".split(",")  # noqa: SIM905
    assert opened(export(league, "results").content)[1:] == [
        ["A", "B", "A", "4", "0", "2027-03-28 23:00:00", "", "Paper"]
    ]
    ledger = opened(export(league, "ledgers").content)
    assert ledger[0][0] == "date (Europe/London)"
    assert [sum(int(row[4]) for row in ledger if row[1] == team) for team in "AB"] == [700, 100]


def test_a_seasons_ledgers_end_when_the_team_leaves(export, league, opponent, owner):
    team = enter(opponent, league.season, name="Roamers").team
    buy(opponent, team, "sword")
    end_stage(owner, league.season)
    team.refresh_from_db()
    buy(opponent, team, "rifle")
    assert [row[4] for row in opened(export(league, "ledgers").content)[1:]] == ["350", "-30"]


def test_fixtures_show_their_state_and_the_template_lists_those_to_play(export, owner, send):
    league = create_league(owner, "Cup", "arena", format="round_robin")
    send(league, "name\nA\nB\nC\n", "teams")
    start_season(owner, league.season)
    send(league, HEAD + "B,C,C")
    rows = opened(export(league, "fixtures").content)
    assert rows[1:3] == [["Round 1", "", "A", "", "Bye"], ["Round 1", "", "B", "C", "Won by C"]]
    template = export(league, "results-template").content
    assert [row[:2] for row in opened(template)] == [["blue", "red"], ["A", "B"], ["C", "A"]]
    assert send(league, template.replace(b",,,,", b",A,,,")).json()["summary"] == "2 results"


def test_an_export_makes_as_many_queries_for_many_games_as_for_few(export, owner, send):
    counts = []
    for size in (2, 12):
        league = create_league(owner, "Club", "arena")
        send(league, HEAD + "".join(f"T{n},U{n},T{n}\n" for n in range(size)), create_teams="true")
        with CaptureQueriesContext(connection) as queries:
            assert export(league, "season").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_private_league_exports_only_to_its_own(api, export, league, opponent, outsider, owner):
    enter(opponent, league.season, name="Insiders")
    configure(owner, league, public=False)
    page = reverse("leagues:export", args=[league.pk, "table", "xlsx"])
    for user, status in [(owner, 200), (opponent, 200), (outsider, 404), (None, 404)]:
        assert (export(league, "table", user=user).status_code, api(user).get(page).status_code) == (status, status)


def test_an_unknown_export_or_format_says_what_there_is(export, league):
    assert "table, results" in export(league, "secrets").json()["detail"]
    assert "xlsx or csv" in export(league, "table", "pdf").json()["detail"]
