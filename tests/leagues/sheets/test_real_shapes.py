"""Results in the shapes that other sports' sites, pairing programs and online forms give them."""

from datetime import UTC, datetime

import pytest

from leagues.services.entries import add_team
from teams.models import LedgerEntry, Result, Team
from tests.support.sheets import as_xlsx

SCORED = [("Otters", 2, 1), ("draw", 0, 0), ("Otters", 1, 3)]
UNSCORED = [("Otters", 0, 0), ("draw", 0, 0), ("Otters", 0, 0)]
SHAPES = {
    "two scores": (
        "date,home_team,away_team,home_score,away_score,tournament,neutral\n1899-03-21,Otters,Voles,2,1,Cup,FALSE\n"
        "1999-03-22,Voles,Hares,0,0,Cup,TRUE\n2026-03-23,Hares,Otters,1,3,Cup,FALSE\n2099-01-01,Voles,Otters,NA,NA,,",
        SCORED,
    ),
    "a score between the teams": (
        "Round,Date,Team 1,FT,HT,Team 2\n1,Sat Mar 21 2026,Otters,2-1,0-1,Voles\n"
        "2,(Sun) 22 Mar 2026 (W12),Voles,0–0 (aet),0-0,Hares\n3,Mon Mar 23 2026,Hares,1:3 (1:0),1-0,Otters",
        SCORED,
    ),
    "a fixture list": (
        "Match Number,Date,Location,Home Team,Away Team,Result\n1,01/03/2026 19:00,Hall,Otters,Voles,2 - 1\n"
        "2,02/03/2026 19:00,Hall,Voles,Hares,0 - 0\n3,03/03/2026 19:00,Hall,Hares,Otters,1 - 3\n"
        "4,24/03/2099 19:00,Hall,To be announced,To be announced,",
        SCORED,
    ),
    "goals and a code": (
        "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR\nX1,21/03/96,15:00,Otters,Voles,2,1,H,0,1,A\n"
        "X1,22/03/96,15:00,Voles,Hares,0,0,D,0,0,D\nX1,23/03/96,15:00,Hares,Otters,1,3,A,1,0,H",
        SCORED,
    ),
    "chess": (
        "White,Black,Result\nOtters,Voles,1-0\nVoles,Hares,1/2-1/2\nHares,Otters,0-1\nVoles,Otters,*",
        UNSCORED,
    ),
    "chess by other headings": ("blue,red,winner\nOtters,Voles,1 - 0\nVoles,Hares,½-½\nHares,Otters,0 - 1", UNSCORED),
    "chess with a draw in words": ("blue,red,winner\nOtters,Voles,1-0\nVoles,Hares,draw\nHares,Otters,0-1", UNSCORED),
    "home and away": ("home,away,winner\nOtters,Voles,Home\nVoles,Hares,Tie\nHares,Otters,away win", UNSCORED),
    "the sides' own letters": ("Team A,Team B,Winner\nOtters,Voles,A\nVoles,Hares,D\nHares,Otters,Team B", UNSCORED),
    "the visitors first": ("Away,Home,Result\nVoles,Otters,H\nHares,Voles,D\nOtters,Hares,A", UNSCORED),
    "a form's responses": (
        "Timestamp,Your team,Opponent,Who won?\n2026/03/21 7:30:00 PM GMT+1,Otters,Voles,Otters\n"
        "2026/03/22 7:30:00 PM EST,Voles,Hares,Draw\n2026/03/23 7:30:00 p.m. GMT+5:30,Hares,Otters,Otters",
        UNSCORED,
    ),
    "a winner and a result": (
        "home,away,result,winner\nOtters,Voles,2-1,Otters\nVoles,Hares,0-0,\nHares,Otters,1-3,Otters",
        SCORED,
    ),
    "full-width brackets": (
        "Blue（青）,Red（赤）,Winner【勝者】\nOtters,Voles,Otters\nVoles,Hares,draw\nHares,Otters,Otters",
        UNSCORED,
    ),
}


def outcomes(answer):
    assert answer.status_code == 200, answer.json()
    return [(row["winner"], row["blue_kills"], row["red_kills"]) for row in answer.json()["results"]]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sheet_is_read_as_it_stands(shape, league, send):
    sheet, expected = SHAPES[shape]
    assert outcomes(send(league, sheet, create_teams="true")) == expected
    assert set(Team.objects.values_list("name", flat=True)) == {"Otters", "Voles", "Hares"}


def test_fixtures_not_yet_played_are_named_and_come_in_with_a_later_download(league, send):
    sheet = "Home Team,Away Team,Result\nOtters,Voles,{}\nVoles,Hares,{}\n"
    assert send(league, sheet.format("", "")).json()["detail"] == "No game in this sheet has a result yet."
    first = send(league, sheet.format("", "2 - 0"), create_teams="true")
    assert first.json()["notes"] == ["Left out, as not played yet: row 2."]
    assert outcomes(send(league, sheet.format("1 - 0", "2 - 0"), create_teams="true", repeats="skip")) == [
        ("Otters", 1, 0)
    ]


@pytest.mark.parametrize("score", ["home_score,away_score\nOtters,Voles,Voles,5,1", "score\nOtters,Voles,Voles,5-1"])
def test_a_named_winner_outranks_the_score(score, league, send):
    assert outcomes(send(league, f"home,away,winner,{score}", create_teams="true")) == [("Voles", 5, 1)]


def test_where_no_winner_is_named_the_kills_decide_and_the_preview_says_so(league, send):
    answer = send(league, "blue,red,winner,blue kills,red kills\nA,B,,3,3\nA,B,,1,2", create_teams="true")
    assert outcomes(answer) == [("draw", 3, 3), ("B", 1, 2)]
    assert answer.json()["notes"] == ["No winner is named, so the score decides: rows 2, 3."]


@pytest.mark.parametrize("heading", ["FT", "Result"])
@pytest.mark.parametrize("score", ["04-Jan", "Jan-04", "04/01/2026", datetime(2026, 1, 4)])
def test_a_score_that_became_a_date_is_named_as_such(heading, score, league, send):
    answer = send(league, as_xlsx([["Team 1", heading, "Team 2"], ["Otters", score, "Voles"]]), create_teams="true")
    assert "turned the score into a date" in answer.json()["rows"][0]["detail"]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("home,away,home_score,away_score\nOtters,Voles,2,", "Only one side has a score"),
        ("home,away,score\nOtters,Voles,1-1 (4-3 pens)", "name the winner"),
        ("home,away,score\nOtters,Voles,2:01:00", "into a time"),
        ("blue,red,winner,blue kills,red kills\nOtters,Voles,,0,0", "Winner is empty"),
        ("White,Black,Result\nOtters,Voles,+/-", "Winner is “+/-”"),
    ],
)
def test_an_outcome_in_doubt_is_never_guessed(sheet, words, league, send):
    assert words in send(league, sheet, create_teams="true").json()["detail"]


def test_a_letter_is_a_team_if_there_is_one_unless_the_column_is_plainly_coded(league, owner, send):
    for name in "ABC":
        add_team(owner, league.season, name)
    assert send(league, "home,away,winner\nB,C,A").json()["code"] == "bad_rows"
    assert outcomes(send(league, "home,away,result\nA,B,A\nB,C,H")) == [("B", 0, 0), ("B", 0, 0)]


@pytest.mark.parametrize(
    ("heading", "cell", "hour"),
    [
        ("Timestamp", "2026/03/21 7:30:00 PM GMT+1", 18),
        ("date (America/New_York)", "2026-03-21 19:30", 23),
        ("Date UTC+2", "2026-03-21 19:30", 17),
        ("Date（CET）", "2026-03-21 19:30", 18),
        ("Date (UTC-3)", "2026-03-21 19:30 UTC", 19),
        ("Date (dd/mm/yyyy)", "21/03/2026 19:30", 19),
    ],
)
def test_a_zone_in_the_cell_or_its_heading_is_honoured(heading, cell, hour, league, send):
    send(league, f"blue,red,winner,{heading}\nA,B,A,{cell}", create_teams="true")
    assert Result.objects.get().played_at == datetime(2026, 3, 21, hour, 30, tzinfo=UTC)


@pytest.mark.parametrize("bye", ["Otters,BYE,Otters", "(bye),Otters,", "Otters,,Bye"])
def test_a_bye_makes_no_team_and_moves_no_money(bye, league, send):
    alone = send(league, f"blue,red,winner\n{bye}", create_teams="true")
    assert (outcomes(alone), LedgerEntry.objects.count(), league.imported_sheets.count()) == ([], 0, 0)
    answer = send(league, f"blue,red,winner\nOtters,Voles,Otters\n{bye}", create_teams="true")
    assert answer.json()["notes"] == ["Left out, as a bye is no game and moves no money: row 3."]
    assert dict(Team.objects.values_list("name", "money")) == {"Otters": 700, "Voles": 100}


def test_a_bye_in_a_list_of_teams_is_no_team(league, send):
    assert send(league, "name\nOtters\nBYE\n", "teams").json()["teams_created"] == ["Otters"]


UNKNOWN = "Liga, våren\nHemma;Borta;Mål;Date\nOtters;Voles;2-1;someday\n"


def test_unknown_headings_are_listed_and_can_be_pointed_at(league, send):
    refused = send(league, UNKNOWN).json()
    assert (refused["code"], refused["parameter"], refused["header_row"]) == ("missing_column", "columns", 2)
    assert refused["headings"] == {"1": "Hemma", "2": "Borta", "3": "Mål", "4": "Date"}
    answer = send(league, UNKNOWN, create_teams="true", columns="blue:hemma, red:B, score:3, date:")
    assert outcomes(answer) == [("Otters", 2, 1)]


def test_a_sheet_with_no_headings_loses_no_row(league, send):
    answer = send(
        league, "Otters,Voles\nHares,Voles", create_teams="true", columns="blue:A,red:B,winner:A", header_row=0
    )
    assert outcomes(answer) == [("Otters", 0, 0), ("Hares", 0, 0)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": "green:A"}, "The names are: blue, red"),
        ({"columns": "blue:Z"}, "no column “Z”"),
        ({"header_row": 9}, "Row 9 is empty"),
    ],
)
def test_pointing_at_nothing_is_refused(options, words, league, send):
    assert words in send(league, UNKNOWN, **options).json()["detail"]
