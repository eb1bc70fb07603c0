"""No game is paid twice, and no real game is kept out."""

import hashlib

import pytest

from leagues.services.seasons import end_stage, open_next_season
from teams.models import Result

HEAD = "blue,red,winner\n"
GAMES = ["A,B,A\n", "C,D,C\n", "A,C,draw\n"]
NEW = "B,D,D\n"


@pytest.mark.parametrize(
    "rows",
    [[NEW, *GAMES], [GAMES[0], NEW, *GAMES[1:]], [GAMES[2], NEW, *GAMES[:2]], [NEW, *GAMES[1:]]],
    ids=["at the top", "in the middle", "sorted anew", "with one taken out"],
)
def test_a_row_added_anywhere_to_an_undated_sheet_is_the_only_new_game(rows, league, send):
    send(league, HEAD + "".join(GAMES), create_teams="true")
    grown = HEAD + "".join(rows)
    assert (send(league, grown).json()["code"], Result.objects.count()) == ("repeated_rows", 3)
    [game] = send(league, grown, repeats="skip").json()["results"]
    assert (game["row"], Result.objects.count()) == (rows.index(NEW) + 2, 4)


def test_a_sheet_keeps_growing_at_both_ends_and_a_rematch_in_it_counts(league, send):
    send(league, HEAD + "".join(GAMES), create_teams="true")
    send(league, HEAD + "".join([NEW, *GAMES]), repeats="skip")
    answer = send(league, HEAD + "".join([GAMES[0], NEW, *GAMES, "B,C,B\n"]), repeats="skip")
    assert sorted(game["blue"] + game["red"] for game in answer.json()["results"]) == ["AB", "BC"]


def test_another_night_with_one_result_in_common_is_not_asked_about(league, send):
    send(league, HEAD + "".join(GAMES), create_teams="true")
    assert send(league, HEAD + GAMES[0] + NEW).json()["summary"] == "2 results"


def test_last_seasons_sheet_is_asked_about_and_then_recorded_once(league, owner, send):
    send(league, HEAD + GAMES[0], create_teams="true")
    end_stage(owner, league.season)
    open_next_season(owner, league)
    asked = send(league, HEAD + GAMES[0], create_teams="true")
    assert (asked.status_code, asked.json()["code"], asked.json()["parameter"]) == (409, "already_imported", "repeats")
    answers = [send(league, HEAD + GAMES[0], create_teams="true", repeats="record") for _ in range(2)]
    assert ([answer.status_code for answer in answers], Result.objects.count()) == ([200, 409], 2)


def as_first_released(*identities):
    return hashlib.sha256("\n".join(sorted(identities)).encode()).hexdigest()


def test_fingerprints_are_those_that_the_first_release_stored(league, send):
    rows = "Åsa’s,B,B,3,2026-03-21 23:30\nB,C,draw,,\nC,B,C,,2026-03-21 23:30-05:00\n"
    send(league, "blue,red,winner,blue kills,date (America/New_York)\n" + rows, create_teams="true")
    assert league.imported_sheets.get().fingerprint == as_first_released(
        "åsa's\tb\tred\t3\t0\t2026-03-21", "b\tc\tdraw\t0\t0\t", "c\tb\tblue\t0\t0\t2026-03-22"
    )


def test_a_sheet_of_which_the_first_release_read_less_is_still_known(league, send):
    """It passed over a Timestamp and a Score, and took a bye for a game."""
    send(league, HEAD + "A,B,A\nC,Nobody,C\n", create_teams="true")
    league.season.circuit.teams.filter(name="Nobody").update(name="BYE")
    league.imported_sheets.update(fingerprint=as_first_released("a\tb\tblue\t0\t0\t", "c\tbye\tblue\t0\t0\t"))
    sheet = "Timestamp,blue,red,winner,score\n2026-03-21 19:00,A,B,A,2-1\n2026-03-21 19:00,C,BYE,C,\n"
    assert (send(league, sheet).json()["code"], Result.objects.count()) == ("repeated_rows", 2)
