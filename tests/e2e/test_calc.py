"""Workbooks through LibreOffice Calc, in both directions.

Calc runs once for each format. To pass one more file through it, add the file to `our_exports` or `TYPED`, and write
a test that takes it from `through_calc` by its name.
"""

from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from django.contrib.auth import get_user_model
from django.db import transaction
from django.test import Client
from django.utils import timezone

from core.spreadsheets.faults import BadRows
from games.tables.editing import restore_printed_tables
from leagues.services.create import create_league
from leagues.services.points import adjust_points
from leagues.sheets.results import import_results
from leagues.sheets.season import import_season
from leagues.sheets.teams import import_teams
from tests.leagues.club import Club
from tests.support.calc import needs_calc, saved_by_calc
from tests.support.sheets import AWKWARD_NAMES, as_csv, opened, saved, workbook
from workbench.sheets import preview_weapons

pytestmark = [needs_calc, pytest.mark.no_database, pytest.mark.django_db]
every_format = pytest.mark.parametrize("extension", ["xlsx", "xls", "ods"])


def club_night():
    book = workbook(
        Notes=[["Bring dice"]],
        Night=[
            [],
            [None, "Club night"],
            [None, "Home", "Away", "Home score", "Away score", "Date"],
            [None, "Şahinler", "東京ゾンビ", "=1+2", 1, datetime(2026, 3, 21, 19, 30)],
            [None, "=C4", 1860, 0, 0, datetime(2026, 3, 22).date()],
        ],
        Old=[["blue", "red", "winner"], ["A", "B", "A"]],
    )
    book["Night"].merge_cells("B2:F2")
    book["Old"].sheet_state = "hidden"
    return saved(book)


TYPED = {
    "night.xlsx": club_night(),
    "broken.xlsx": saved(workbook(Night=[["blue", "red", "winner", "blue kills"], ["A", "B", "A", "=1/0"]])),
}


def new_season(owner, name, zone="Europe/London"):
    return create_league(owner, name, "arena", time_zone=zone).season


def swiss_season(owner):
    club = Club(owner, AWKWARD_NAMES[:-1], format="swiss", time_zone="Europe/London", points=[1, 0.5, 0])
    club.start(timezone.now() + timedelta(days=2))
    club.buy(AWKWARD_NAMES[0], "rifle")
    club.beat(*(entry.name for entry in club.season.fixtures.unplayed().first().sides()))
    adjust_points(owner, club[AWKWARD_NAMES[1]], -0.35, "=Late")
    return club.season


def our_exports():
    owner = get_user_model().objects.create_user("exporter")
    restore_printed_tables()
    season = new_season(owner, "Exported")
    games = [
        [blue, red, red, number, 2, f"2026-07-{number + 1:02} 23:30:07"]
        for number, (blue, red) in enumerate(pairwise(AWKWARD_NAMES))
    ]
    headings = ["blue", "red", "winner", "blue_kills", "red_kills", "date"]
    import_results(owner, season, as_csv([headings, *games]), create_teams=True)
    league = f"/api/v1/leagues/{season.league.pk}/export"
    paths = {f"{what}.xlsx": f"{league}/{what}.xlsx" for what in ("table", "results", "ledgers")}
    paths["season.xlsx"] = f"/api/v1/leagues/{swiss_season(owner).league.pk}/export/season.xlsx"
    paths["weapons.xlsx"] = "/api/v1/games/arena/weapons/export.xlsx"
    return {name: Client().get(path).content for name, path in paths.items()}


@pytest.fixture(scope="module")
def originals(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        files = our_exports()
        transaction.set_rollback(True)
    return files | TYPED


@pytest.fixture(scope="module")
def through_calc(originals, tmp_path_factory):
    """By format, and then by the original's name."""
    folder = tmp_path_factory.mktemp("calc")
    return {extension: saved_by_calc(originals, extension, folder) for extension in ("xlsx", "xls", "ods")}


def imported(owner, season, files):
    import_teams(owner, season, files["table.xlsx"])
    import_results(owner, season, files["results.xlsx"])
    fields = ("blue__name", "red__name", "winner", "blue_kills", "red_kills", "played_at")
    return list(season.circuit.results.values_list(*fields)), {entry.name: entry.money for entry in season.entrants()}


@every_format
def test_a_leagues_exports_import_alike_once_calc_has_saved_them(extension, originals, owner, through_calc):
    results, money = imported(owner, new_season(owner, "Direct"), originals)
    assert (len(results), len(money)) == (len(AWKWARD_NAMES) - 1, len(AWKWARD_NAMES))
    assert imported(owner, new_season(owner, "Saved", "Asia/Tokyo"), through_calc[extension]) == (results, money)


@every_format
def test_a_whole_season_imports_alike_once_calc_has_saved_it(extension, originals, owner, through_calc):
    direct = import_season(owner, new_season(owner, "Direct"), originals["season.xlsx"])
    assert (len(direct.table), direct.results, direct.fixtures_to_play) == (9, 1, 3)
    assert import_season(owner, new_season(owner, "Saved"), through_calc[extension]["season.xlsx"]) == direct


@every_format
def test_the_weapons_come_back_from_calc_unchanged(extension, through_calc):
    plan = preview_weapons("arena", through_calc[extension]["weapons.xlsx"])
    assert (plan.changes, plan.unchanged) == ([], 11)


@pytest.mark.parametrize("name", ["table.xlsx", "results.xlsx", "ledgers.xlsx"])
def test_calc_sees_the_values_that_we_wrote_and_no_formula(name, originals, through_calc):
    assert opened(through_calc["xlsx"][name]) == opened(originals[name])


@every_format
def test_a_workbook_made_by_calc_is_read_with_its_formulas_and_dates(extension, league, owner, through_calc):
    report = import_results(owner, league.season, through_calc[extension]["night.xlsx"], create_teams=True)
    assert [(game.row, game.blue, game.red, game.winner, game.blue_kills) for game in report.results] == [
        (4, "Şahinler", "東京ゾンビ", "blue", 3),
        (5, "東京ゾンビ", "1860", "draw", 0),
    ]
    assert [f"{game.played_at:%d %b %H:%M}" for game in report.results] == ["21 Mar 19:30", "22 Mar 12:00"]


@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_a_formula_that_failed_is_named(extension, league, owner, through_calc):
    with pytest.raises(BadRows, match="#DIV/0!"):
        import_results(owner, league.season, through_calc[extension]["broken.xlsx"], create_teams=True)


def test_an_xls_file_hides_a_failed_formula_and_the_preview_says_so(league, owner, through_calc):
    report = import_results(owner, league.season, through_calc["xls"]["broken.xlsx"], create_teams=True, preview=True)
    assert report.results[0].blue_kills == 0
    assert "is read as empty" in report.notes[0]
