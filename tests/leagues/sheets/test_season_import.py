"""A season's workbook, imported into a new league, is that season."""

import io
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from core.spreadsheets.records import check_of, texts_of
from core.spreadsheets.xlsx_reader import read_zipped_workbook
from leagues.models import Season
from leagues.queries.pairings import proposed, round_in_review
from leagues.queries.standings import Standings
from leagues.services import results, seasons, withdrawals
from leagues.services.create import configure
from leagues.services.money import adjust_money
from leagues.services.pairings import publish_pairings, swap_teams
from leagues.services.points import adjust_points
from leagues.services.settings import current_settings
from teams.services import shop
from tests.support.sheets import AWKWARD_NAMES, opened, saved

FORMATS = ["open", "round_robin", "double_round_robin", "swiss", "knockout"]


@pytest.fixture
def export(api, owner):
    def get(club, what="season", extension="xlsx", **query):
        return api(owner).get(f"/api/v1/leagues/{club.league.pk}/export/{what}.{extension}", query).content

    return get


@pytest.fixture
def copy_of(club, export, send):
    def bring(original, **query):
        copy = club(game=original.league.game)
        answer = send(copy.league, export(original, **query), "season")
        assert answer.status_code == 200, answer.json()
        copy.league.refresh_from_db()
        return copy

    return bring


def state(season):
    fixtures = season.fixtures.order_by("round__number", "slot", "pk")
    return {
        "settings": (current_settings(season), season.stage, season.formula, season.league.time_zone),
        "table": [
            (row.entry.name, row.line.rank, row.line.points, row.line.marks, row.line.tiebreaks, row.gear)
            for row in Standings(season).rows
        ],
        "entries": [(each.name, each.status, each.seed, each.money, each.champion) for each in season.entries.all()],
        "rounds": list(season.rounds.values_list("name", "knockout", "deadline")),
        "fixtures": [(str(each.round), str(each), each.state) for each in fixtures],
    }


def play_one(club):
    fixture = club.season.fixtures.unplayed().first()
    return club.beat(*sorted(entry.name for entry in fixture.sides()), blue_kills=3)


def eventful(club, owner, format):
    night = club("ABCDEFG", format=format, playoff_teams=4, purse=15, time_zone="Europe/London", points=[2, 0.5, 0])
    night.buy("A", "rifle", "sword")
    if format == "open":
        for winner, loser in ("AB", "CD", "EF", "GA", "BC"):
            night.beat(winner, loser)
    else:
        night.start((timezone.now() + timedelta(days=3)).replace(microsecond=0))
        night.join("Reserve")
        play_one(night)
        results.forfeit(owner, night.season.fixtures.unplayed().first(), "red", waive=True)
        results.forfeit(owner, night.season.fixtures.unplayed().first(), "both")
        night.correct(play_one(night), void=True)
    adjust_money(owner, night["B"], -500, "Late")
    configure(owner, night.league, purse=40)
    if format not in ("knockout", "open"):
        results.call_off_fixture(owner, night.season.fixtures.unplayed().last())
        adjust_points(owner, night["C"], -1.25, "Unpainted")
    withdrawals.replace(owner, night["B"], name="H")
    withdrawals.withdraw(owner, night["F"])
    withdrawals.withdraw(owner, night["G"], annul=True)
    return night


@pytest.mark.parametrize("format", FORMATS)
def test_a_season_comes_back_whole_and_plays_on_alike(format, club, copy_of, owner):
    original = eventful(club, owner, format)
    copy = copy_of(original)
    assert state(copy.season) == state(original.season)
    assert all(entry.team.on_paper and not entry.team.owner for entry in copy.season.entries.all())
    for each in (original, copy):
        each.correct(each.season.circuit.results.first(), winner="red")
        if format == "open":
            seasons.end_stage(owner, each.season)
        each.play_out()
        if not each.season.finished:
            play_one(each)
    assert state(copy.season) == state(original.season) == state(copy_of(copy).season)
    for each in (original, copy):
        each.play_out()
    assert copy.season.finished
    assert state(copy.season) == state(original.season) == state(copy_of(original).season)


def test_a_later_season_brings_the_money_and_gear_that_its_teams_carried_in(club, copy_of, owner):
    original = club("AB")
    original.buy("A", "rifle")
    original.beat("A", "B")
    seasons.end_stage(owner, original.season)
    first = original.season
    seasons.open_next_season(owner, original.league, "carry")
    original.buy("A", "sword")
    original.beat("B", "A")
    copy = copy_of(original)
    assert state(copy.season) == state(original.season)
    assert copy.money() == {"A": 100, "B": 680}
    assert state(copy_of(original, season=1).season) == state(first)


def test_a_correction_still_knows_which_gear_a_team_had_at_the_game(club, copy_of, owner):
    original = club("AB", format="double_round_robin", start=True)
    original.buy("A", "rifle")
    original.forfeit("A", "B", waive=True)
    original.buy("A", "sword")
    shop.give_back(owner, original["A"].team, original["A"].team.owned().first().pk)
    for each in (copy_of(original), original):
        each.correct(each.season.circuit.results.get(), moves_money=True)
        assert [(str(item), item.returnable) for item in each["A"].team.owned()] == [("Rifle", False), ("Sword", True)]
        assert each.money() == {"A": 70, "B": 610}


def test_online_play_odd_names_and_an_old_formula_come_back(club, copy_of, owner):
    original = club([*AWKWARD_NAMES, "#N/A", "yes"], game="paperfield")
    Season.objects.update(formula=1)
    original.join("P")
    original.join("Q")
    original.win_online("P", "Q")
    withdrawals.replace(owner, original["Q"], name="R")
    original.join("Q", user=owner)
    assert state(copy_of(original).season) == state(original.season)


def test_pairings_in_review_secrets_and_other_leagues_reasons_stay_out(club, copy_of, export, opponent, owner):
    elsewhere = club(public=False)
    team = elsewhere.join("Roamers", opponent, invitation=elsewhere.league.invitation).team
    adjust_money(owner, elsewhere["Roamers"], -5, "Hush")
    seasons.end_stage(owner, elsewhere.season)
    original = club("ABC", format="swiss", review_pairings=True, fresh_teams_only=False)
    original.join("", opponent, team=team)
    withdrawals.replace(owner, original["Roamers"], name="D")
    original.start()
    drawn, before = [*map(str, proposed(round_in_review(original.season)))], opened(export(original))
    swap_teams(owner, original.season, original["A"], original["B"])
    assert opened(export(original)) == before
    assert not any(word in str(before) for word in ("Hush", original.league.invitation, original.league.feed_key))
    copy = copy_of(original)
    assert copy.to_play() == []
    publish_pairings(owner, copy.season)
    assert copy.to_play() == drawn


def test_an_imported_season_can_be_taken_back_and_imported_again(club, copy_of, export, owner, send):
    original = club("AB", format="round_robin", start=True, starting_money=500)
    adjust_money(owner, original["A"], -20, "Late")
    original.beat("A", "B")
    copy = copy_of(original)
    assert send(copy.league, export(original), "season").json()["code"] == "not_empty"
    copy.take_back()
    assert state(copy.season) == state(club().season)
    assert send(copy.league, export(original), "season").status_code == 200
    assert state(copy_of(copy).season) == state(original.season)


def edited(data, title, cell, value, checked=False):
    """With `checked`, as a program that knows the workbook's form would leave it."""
    book = load_workbook(io.BytesIO(data))
    book[title][cell] = value
    if checked:
        [grid] = [grid for grid in read_zipped_workbook(saved(book)) if grid.title == title]
        [row] = [row for row in book["Checks"] if row[0].value == title]
        row[2].value = check_of(texts_of(grid))
    return saved(book)


def without(data, *titles):
    book = load_workbook(io.BytesIO(data))
    for title in titles:
        del book[title]
    return saved(book)


def test_an_edited_broken_or_old_workbook_says_why_and_saves_nothing(club, export, send):
    original = club("ABCD", format="knockout", start=True)
    original.beat("A", "D")
    data, copy = export(original), club()
    old = without(data, *load_workbook(io.BytesIO(data)).sheetnames[4:])
    untouched = state(copy.season)
    for file, words in [
        (edited(data, "Results", "C2", "D"), "“Results” has been changed"),
        (edited(data, "Games", "B9", "A"), "It had 1 rows below its headings, and now has 2"),
        (without(data, "Gear"), "“Gear” is missing"),
        (data[:900], "damaged"),
        (export(original, extension="csv"), "as xlsx"),
        (export(club(game="paperfield")), "This league plays The Arena"),
        (old, "release 0.1"),
        (edited(data, "Settings", "B2", 2), "newer release"),
        (edited(data, "Games", "D2", "both", checked=True), "verdict cannot be “both”"),
        (edited(data, "Games", "D2", "red", checked=True), "do not give its table"),
        (edited(data, "Games", "B2", "Z", checked=True), "“Z” is not among its entries"),
        (edited(data, "Draw", "C3", 7, checked=True), "ties missing"),
    ]:
        answer = send(copy.league, file, "season")
        assert (answer.status_code, words in answer.json()["detail"]) == (400, True), answer.json()
    assert state(copy.season) == untouched
    assert send(copy.league, old, "teams", worksheet="Table").json()["summary"] == "4 new teams"
    assert send(copy.league, old).json()["summary"] == "1 result"


def test_the_page_previews_the_table_and_saves_only_when_confirmed(client, club, export, owner):
    original, copy = club("AB"), club()
    original.beat("A", "B")
    client.force_login(owner)
    path = reverse("leagues:import_season", args=[copy.league.pk])
    assert path in client.get(reverse("leagues:files", args=[copy.league.pk])).text
    preview = client.post(path, {"file": io.BytesIO(export(original))})
    assert "$700" in preview.text
    assert copy.money() == {}
    assert client.post(path, preview.context["carried"] | {"confirm": "import"}).status_code == 302
    assert copy.money() == {"A": 700, "B": 100}


def test_the_table_and_results_files_say_what_they_cannot_carry(club, export, owner, send):
    original, copy = club("ABC", format="round_robin", playoff_teams=2, start=True), club()
    original.forfeit("C", "A", waive=True)
    results.forfeit(owner, original.fixture("B", "C"), "both")
    original.beat("A", "B")
    original.play_out()
    assert "only names and rosters" in send(copy.league, export(original, "table"), "teams").json()["notes"][-1]
    notes = " ".join(send(copy.league, export(original, "results")).json()["notes"])
    for words in ("count in this table: row 5", "both teams forfeited: row 3", "waived: row 2"):
        assert words in notes
    assert copy.points() == original.points() == {"A": 6, "B": 0, "C": 0}
