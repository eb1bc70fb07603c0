from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from core.spreadsheets.limits import MOST_BYTES
from leagues.services import corrections
from leagues.services.create import create_league
from leagues.services.entries import add_team, enter
from leagues.services.reports import report_result
from leagues.services.seasons import start_season
from teams.models import LedgerEntry, Result, Team
from teams.queries import audit
from teams.services.corrections import Amendment
from tests.support.sheets import FORMS, as_csv, as_xlsx

SHEET = [
    ["blue", "red", "winner", "blue_kills", "red_kills", "date"],
    ["Müller", "Åsa's", "Müller", 3, 1, "2027-03-21"],
    ["Crows", "MÜLLER", "crows", 2, "", "28 March 2027"],
    ["Åsa's", "Crows", "Draw", 0, 0, ""],
]
HEAD = "blue,red,winner\n"


def money():
    return dict(Team.objects.values_list("name", "money"))


def started(owner, format, names):
    league = create_league(owner, "Cup", "arena", format=format)
    for name in names:
        add_team(owner, league.season, name)
    start_season(owner, league.season)
    return league


@pytest.mark.parametrize("form", FORMS)
def test_results_settle_in_row_order_however_the_sheet_was_saved(form, league, send):
    answer = send(league, FORMS[form](SHEET), create_teams="true")
    assert answer.status_code == 200, answer.json()
    assert [(row["winner"], row["blue_kills"], row["red_kills"]) for row in answer.json()["results"]] == [
        ("Müller", 3, 1),
        ("Crows", 2, 0),
        ("draw", 0, 0),
    ]
    assert money() == {"Müller": 100, "Åsa's": 100, "Crows": 1050}
    assert not list(audit.faults())


def test_dates_are_on_the_leagues_clock_and_the_import_is_logged(league, send):
    send(league, "blue,red,winner,date\nA,B,A,2027-03-21 23:00\nA,B,B,2027-03-28 23:00", create_teams="true")
    assert [result.played_at for result in Result.objects.all()] == [
        datetime(2027, 3, 21, 23, tzinfo=UTC),
        datetime(2027, 3, 28, 22, tzinfo=UTC),
    ]
    assert league.season.log.first().text == "Imported a sheet with 2 results and 2 new teams."
    assert all(team.on_paper for team in Team.objects.all())


def test_a_bad_third_row_is_named_and_saves_nothing(league, send):
    answer = send(league, HEAD + "A,B,A\nA,C,Z\nB,C,draw\n", create_teams="true")
    assert answer.status_code == 400
    assert answer.json()["detail"] == "Row 3: Winner is “Z”. Write “A”, “C” or “draw”. Nothing was saved."
    assert not (Team.objects.exists() or Result.objects.exists() or LedgerEntry.objects.exists())


def test_every_bad_row_is_named_at_once(league, send):
    rows = ["A,a,A,", "A,,A,", "A,B,,", "A,B,A,-1", "A,draw,A,", f"A,{'x' * 61},A,", "A,B,A,1", "A,\x1b[1mB,A,"]
    answer = send(league, "blue,red,winner,blue kills\n" + "\n".join(rows), create_teams="true").json()
    causes = ["itself", "Red is empty", "Winner is empty", "whole number", "called “draw”", "60 characters", "control"]
    assert [fault["row"] for fault in answer["rows"]] == [2, 3, 4, 5, 6, 7, 9]
    assert all(cause in fault["detail"] for cause, fault in zip(causes, answer["rows"], strict=True))


def test_only_entrants_may_be_named_and_a_slip_gets_a_hint(league, owner, send):
    for name in ("Åsa's Rödluvor", "Wolves"):
        add_team(owner, league.season, name)
    assert (
        "“Wolfes” is not a team in this league. Did you mean “Wolves”?"
        in send(league, HEAD + "Wolfes,X,X").json()["detail"]
    )
    assert send(league, HEAD + "åsa’s rödluvor,WOLVES,Wolves").status_code == 200
    assert money() == {"Åsa's Rödluvor": 100, "Wolves": 700}


def test_a_colour_names_the_winner_unless_a_team_has_that_name(league, send):
    send(league, HEAD + "A,B,Blue\nRed,B,Red\n", create_teams="true")
    assert [result.winner for result in Result.objects.all()] == ["blue", "blue"]
    assert send(league, HEAD + "A,B,Red\nRed,A,A\n").json()["rows"][0]["row"] == 2


def test_a_preview_shows_what_the_import_then_does_and_saves_nothing(league, send):
    preview = send(league, as_csv(SHEET), create_teams="true", preview="true").json()
    assert not (Team.objects.exists() or league.imported_sheets.exists())
    assert {"name": "Crows", "before": 350, "after": 1050} in preview["money"]
    assert send(league, as_csv(SHEET), create_teams="true").json() == preview | {"preview": False}


def test_an_ambiguous_date_is_asked_about(league, send):
    sheet = "blue,red,winner,date\nA,B,A,03/04/2027\n"
    question = send(league, sheet, create_teams="true")
    assert (question.status_code, question.json()["code"], question.json()["parameter"]) == (
        400,
        "ambiguous_date",
        "dates",
    )
    assert not Team.objects.exists()
    send(league, sheet, create_teams="true", dates="month_first")
    assert str(Result.objects.get().played_at.date()) == "2027-03-04"


@pytest.mark.parametrize(
    "again",
    [as_csv(SHEET), FORMS["untidy xlsx"](SHEET), as_csv([SHEET[0], *SHEET[:0:-1]])],
    ids=["same", "xlsx", "sorted"],
)
def test_a_sheet_is_imported_once_however_it_is_saved_again(again, league, owner, send):
    send(league, as_csv(SHEET), create_teams="true")
    answer = send(league, again)
    assert (answer.status_code, answer.json()["code"], Result.objects.count()) == (409, "already_imported", 3)
    assert send(create_league(owner, "Other", "arena"), again, create_teams="true").status_code == 200


def test_a_sheet_whose_results_were_all_voided_may_come_again(league, owner, send):
    send(league, HEAD + "A,B,A", create_teams="true")
    corrections.correct(owner, league.season, Result.objects.get(), Amendment(void=True), reason="Wrong sheet")
    assert send(league, HEAD + "A,B,A").status_code == 200


@pytest.mark.parametrize(("repeats", "results"), [("skip", 3), ("record", 5)])
def test_a_running_sheet_is_asked_about_so_that_no_game_is_paid_twice(repeats, results, league, send):
    send(league, HEAD + "A,B,A\nA,B,A\n", create_teams="true")
    grown = HEAD + "A,B,A\nA,B,A\nB,A,B\n"
    assert "2 rows, between 2 and 3, are the same" in send(league, grown).json()["detail"]
    send(league, grown, repeats=repeats)
    assert Result.objects.count() == results


def test_results_fill_the_fixtures_and_a_game_too_many_is_refused(owner, send):
    league = started(owner, "round_robin", "ABCD")
    answer = send(league, HEAD + "A,B,A\nB,A,A\n").json()
    assert "Row 3: B and A have no fixture left" in answer["detail"]
    assert league.season.fixtures.unplayed().count() == 6
    send(league, HEAD + "B,A,A\nC,D,draw\n")
    assert {str(fixture) for fixture in league.season.fixtures.exclude(result=None)} == {"B v A", "C v D"}


def test_one_sheet_can_play_out_a_whole_knockout(owner, send):
    league = started(owner, "knockout", "ABCD")
    assert send(league, HEAD + "A,D,A\nB,C,draw\nC,B,C\nA,C,C\n").status_code == 200
    assert league.season.entries.get(champion=True).name == "C"


def test_a_game_with_no_money_keeps_only_the_record(owner, send):
    answer = send(create_league(owner, "Fields", "paperfield"), HEAD + "A,B,A", create_teams="true").json()
    assert (answer["money"], Team.objects.get(name="A").wins) == ([], 1)


@pytest.mark.parametrize(
    "content_type", ["", "application/json", "application/x-www-form-urlencoded", "multipart/form-data", "image/png"]
)
@pytest.mark.parametrize("login", ["token", "session"])
def test_the_body_is_the_file_whatever_type_it_claims(content_type, login, league, owner):
    client, csrf = APIClient(enforce_csrf_checks=True), "a" * 32
    if login == "token":
        client.credentials(HTTP_AUTHORIZATION=f"Token {Token.objects.create(user=owner).key}")
    else:
        client.force_login(owner)
        client.cookies["csrftoken"] = csrf
    path = f"/api/v1/leagues/{league.pk}/results/import/?create_teams=true"
    answer = client.generic("POST", path, as_xlsx(SHEET), content_type, headers={"X-CSRFToken": csrf})
    assert (answer.status_code, Result.objects.count()) == (200, 3)


def test_a_multipart_form_works_too_and_a_repeated_key_gets_the_first_answer(api, league, owner):
    def post():
        form = {"file": SimpleUploadedFile("x.bin", as_csv(SHEET)), "create_teams": "true"}
        path = f"/api/v1/leagues/{league.pk}/results/import/"
        return api(owner).post(path, form, format="multipart", headers={"Idempotency-Key": "one"})

    assert (post().status_code, post().status_code, Result.objects.count()) == (200, 200, 3)


@pytest.mark.parametrize("size", [MOST_BYTES + 1, 3 * MOST_BYTES])
def test_an_oversized_body_is_told_the_limit(size, league, send):
    answer = send(league, b"a" * size)
    assert answer.status_code == 413
    assert "2 MB" in answer.json()["detail"]


@pytest.mark.parametrize(
    "options", [{"dates": "x"}, {"preview": "maybe"}, {"worksheet": "\x00"}, {"encoding": "rot13"}]
)
def test_a_bad_option_is_refused(options, league, send):
    assert send(league, as_csv(SHEET), **options).json()["code"] == "invalid"


@pytest.mark.parametrize("what", ["results", "teams"])
def test_only_organisers_import(what, league, outsider, send):
    assert send(league, as_csv(SHEET), what, user=outsider).status_code == 403
    assert send(league, as_csv(SHEET), what, user=None).status_code == 401


def test_a_sheet_settles_the_reports_of_its_games_so_that_none_is_paid_twice(league, send, owner, opponent):
    season = league.season
    crows = enter(opponent, season, name="Crows")
    owls, rooks = (add_team(owner, season, name) for name in ("Owls", "Rooks"))
    report_result(opponent, season, crows, owls, "blue")
    other = report_result(opponent, season, crows, rooks, "blue")
    assert send(league, HEAD + "Owls,Crows,Crows\n").status_code == 200
    assert list(season.reports.all()) == [other]
