from leagues.services.round_boards import set_board
from leagues.services.settings import current_settings
from leagues.sheets.season_settings import read_settings, settings_worksheet

BANK = {"kind": "bank", "days": 2, "hours": 4, "quiet_from": 0, "quiet_until": 8, "time_zone": "Europe/London"}


def test_loans_rules_and_a_time_bank_come_back_from_the_season_workbook(club, api, owner, send):
    original, copy = club("AB", clock=BANK, gear_loan=50, options={"preset": "tournament"}), club()
    workbook = api(owner).get(f"/api/v1/leagues/{original.league.pk}/export/season.xlsx").content
    assert send(copy.league, workbook, "season").status_code == 200
    assert current_settings(copy.season) == current_settings(original.season)
    assert copy.season.circuit.gear_loan == 50


def test_a_rounds_own_board_comes_back_unless_this_site_lacks_it(club, api, owner, send):
    original, copy = club("ABCD", format="round_robin", start=True), club()
    set_board(owner, original.season.rounds.get(number=2), "pit")
    original.season.rounds.filter(number=3).update(board="drawn-elsewhere")
    workbook = api(owner).get(f"/api/v1/leagues/{original.league.pk}/export/season.xlsx").content
    notes = send(copy.league, workbook, "season").json()["notes"]
    assert [round.board for round in copy.season.rounds.all()] == ["", "pit", ""]
    assert any("Round 3 is played on the season’s board" in note for note in notes)


def test_a_workbook_from_before_loans_lends_nothing(club):
    rows = [[key, "" if value is None else str(value)] for key, value in settings_worksheet(club().season).rows]
    assert read_settings([["setting", "value"], *(row for row in rows if row[0] != "gear_loan")]).gear_loan == 0
