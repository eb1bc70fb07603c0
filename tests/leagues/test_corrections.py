from leagues.services import money, seasons
from teams.models import LedgerEntry
from teams.services import shop
from tests.support.matches import resign, start_match


def first_game(club):
    """A, with $160, beats B, with $260. C has $50."""
    league = club("ABC")
    league.buy("A", "sniper")
    league.buy("B", "rifle")
    league.buy("C", "automatic", "automatic")
    return league, league.beat("A", "B")


def test_voiding_restores_balances_and_records_and_voiding_again_changes_nothing(club):
    league, result = first_game(club)
    assert league.money() == {"A": 420, "B": 100, "C": 50}
    league.correct(result, void=True)
    assert league.money() == {"A": 160, "B": 260, "C": 50}
    assert (league["A"].team.wins, league["B"].team.losses, league.points()["A"]) == (0, 0, 0)
    rows, log = LedgerEntry.objects.count(), league.log()
    assert not league.correct(result, void=True).changed
    assert (LedgerEntry.objects.count(), league.log()) == (rows, log)


def test_a_correction_replays_later_transfers_after_showing_them_and_overwrites_no_row(club):
    league, result = first_game(club)
    league.beat("C", "A")
    rows, log = list(LedgerEntry.objects.values()), league.log()
    shown = league.preview(result, winner="red")
    assert [(change.team.name, change.before, change.after) for change in shown.money] == [
        ("B", 100, 420),
        ("C", 470, 150),
    ]
    assert (league.money(), league.log()) == ({"A": 100, "B": 100, "C": 470}, log)
    league.correct(result, winner="red", reason="Sheet misread", expect=shown.digest)
    assert league.money() == {"A": 100, "B": 420, "C": 150}
    assert list(LedgerEntry.objects.values())[:-2] == rows
    assert league.log()[-1] == (
        "Corrected a result. It was: A beat B. It is now: B beat A. Money: B +$320, C −$320. Reason: Sheet misread"
    )


def test_a_preview_that_has_gone_stale_is_refused(club, refused):
    league, result = first_game(club)
    shown = league.preview(result, winner="red")
    league.beat("C", "A")
    with refused("preview_stale"):
        league.correct(result, winner="red", expect=shown.digest)
    assert league.money() == {"A": 100, "B": 100, "C": 470}


def test_a_team_in_debt_cannot_buy_loses_nothing_more_and_pays_the_debt_first(club, refused):
    league, result = first_game(club)
    league.beat("C", "A")
    league.buy("C", "ray-gun", "bazooka")
    league.correct(result, winner="red")
    assert league.money()["C"] == -300
    with refused("in_debt"):
        league.buy("C", "cudgel")
    league.beat("A", "C")
    assert league.money() == {"A": 100, "B": 420, "C": -200}
    league.beat("C", "B")
    assert league.money()["C"] == 220


def test_fines_and_grants_need_a_reason_and_reach_the_ledger_and_log(club, refused):
    league = club("AB")
    money.adjust_money(league.organiser, league["A"], -400, "Loaded dice")
    money.adjust_money(league.organiser, league["B"], 25, "Best painted")
    with refused("bad_name"):
        money.adjust_money(league.organiser, league["B"], 25, " ")
    with refused("bad_amount"):
        money.adjust_money(league.organiser, league["B"], 0, "Nothing")
    assert league.money() == {"A": -50, "B": 375}
    assert league["A"].team.ledger.last().note == "Fine: Loaded dice"
    assert league.log()[-2:] == ["Fined A $400. Reason: Loaded dice", "Granted B $25. Reason: Best painted"]


def test_a_voided_fixture_is_played_again_unless_it_is_restored_first(club, refused):
    league = club("ABCD", format="round_robin", start=True)
    result = league.beat("A", "D")
    assert "To be played: A v D (Round 1)." in league.correct(result, void=True).consequences
    league.correct(result, void=False)
    assert (league.fixture("A", "D"), league.points()["A"]) == (None, 3)
    league.correct(result, void=True)
    league.beat("D", "A")
    with refused("replayed"):
        league.correct(result, void=False)
    assert (league.points()["A"], league.points()["D"]) == (0, 3)


def test_a_swiss_round_is_paired_again_until_somebody_begins_it(club):
    league = club("ABCD", format="swiss", swiss_rounds=3, start=True)
    result = league.beat("A", "C")
    league.beat("B", "D")
    assert league.pairs() == {"AB", "CD"}
    assert any("To be played" in sentence for sentence in league.correct(result, winner="red").consequences)
    assert league.pairs() == {"BC", "AD"}
    league.beat("B", "C")
    assert any("have begun stay" in sentence for sentence in league.correct(result, winner="blue").consequences)
    assert league.pairs() == {"AD"}


def test_voiding_a_swiss_game_holds_back_the_next_round_until_it_is_replayed(club):
    league = club("ABCD", format="swiss", swiss_rounds=3, start=True)
    result = league.beat("A", "C")
    league.beat("B", "D")
    league.correct(result, void=True)
    assert league.pairs() == {"AC"}
    league.beat("C", "A")
    assert league.pairs() == {"BC", "AD"}


def test_a_tie_not_yet_begun_follows_a_corrected_winner(club):
    league = club("ABCD", format="knockout", start=True)
    result = league.beat("A", "D")
    league.beat("B", "C")
    assert league.correct(result, winner="red").consequences == [
        "No longer to be played: A v B (Final).",
        "To be played: D v B (Final).",
    ]
    assert league.to_play() == ["D v B"]


def test_a_tie_already_played_stands_until_it_is_voided_too(club):
    league = club("ABCD", format="knockout", start=True)
    semi = league.beat("A", "D")
    league.beat("B", "C")
    final = league.beat("A", "B")
    assert "Already played, so it stands: A v B (Final)" in league.correct(semi, winner="red").consequences[0]
    assert league.champions() == ["A"]
    league.correct(final, void=True)
    assert (league.season.stage, league.to_play(), league.champions()) == ("knockout", ["D v B"], [])


def test_correcting_a_draw_to_a_win_drops_the_replay(club):
    league = club("ABCD", format="knockout", start=True)
    result = league.draw("A", "D")
    league.correct(result, winner="blue")
    assert league.to_play() == ["B v C"]


def test_play_offs_are_redrawn_until_they_begin(club):
    league = club("ABC", format="round_robin", playoff_teams=2, start=True)
    result = league.beat("B", "C")
    league.play_out()
    assert league.to_play() == ["A v B"]
    league.correct(result, winner="red")
    assert league.to_play() == ["A v C"]
    league.draw("A", "C")
    assert any("play-offs have begun" in sentence for sentence in league.correct(result, winner="blue").consequences)
    assert league.to_play() == ["C v A"]


def test_voiding_a_table_game_before_the_play_offs_begin_reopens_the_table(club):
    league = club("ABC", format="round_robin", playoff_teams=2, start=True)
    result = league.beat("B", "C")
    league.play_out()
    league.correct(result, void=True)
    assert (league.season.stage, league.to_play()) == ("table", ["B v C"])


def test_a_correction_after_the_season_moves_the_title(club):
    league = club("AB", format="round_robin", start=True)
    result = league.beat("A", "B")
    assert "The title goes to B." in league.correct(result, winner="red").consequences
    assert (league.champions(), league["A"].money, league["B"].money) == (["B"], 100, 700)


def test_a_void_reopens_a_finished_season_while_its_teams_are_still_free(club):
    league = club("B", format="round_robin")
    league.join("A")
    league.start()
    league.correct(league.beat("A", "B"), void=True)
    assert (league.season.stage, league["A"].team.circuit, len(league.to_play())) == ("table", league.season.circuit, 1)


def test_a_past_table_keeps_the_money_a_team_left_with_even_after_a_correction(club, zombies):
    league = club("B", format="round_robin")
    league.join("A")
    league.start()
    result = league.beat("A", "B")
    resign(start_match(league["A"].team, zombies), zombies.owner)
    shop.buy(league.player("A"), league["A"].team, "rifle")
    assert (league["A"].money, league["A"].team.money) == (700, 960)
    league.correct(result, void=True)
    assert (league["A"].money, league["A"].team.money) == (350, 610)
    assert (league.season.finished, league.champions()) == (True, [])


def test_a_correction_reaches_the_money_carried_into_the_next_season(club):
    league = club("AB", format="round_robin", start=True)
    result = league.beat("A", "B")
    seasons.open_next_season(league.organiser, league.league, "carry")
    league.correct(result, winner="red")
    assert league.money() == {"A": 100, "B": 700}
