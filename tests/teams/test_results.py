import pytest

from core.refusals import Refusal
from teams.models import Circuit, LedgerEntry
from teams.queries.audit import faults
from teams.services.corrections import Amendment, correct_result
from teams.services.create import create_team
from teams.services.ledger import post
from teams.services.results import record_result
from teams.services.shop import buy


@pytest.fixture
def teams(owner):
    made = [create_team(owner, name, "arena") for name in "ABC"]
    for team, balance in zip(made, (160, 260, 50), strict=True):
        post(team, LedgerEntry.Kind.FINE, balance - 350, "Late")
    yield made
    assert list(faults()) == []


def beat(winner, loser, **more):
    return record_result(winner, loser, "blue", kind="paper", **more)


def standing(teams):
    for team in teams:
        team.refresh_from_db()
    return [(team.money, team.wins, team.losses) for team in teams]


def test_a23_the_winner_takes_everything_and_the_loser_gets_a_grant(teams):
    beat(*teams[:2])
    assert standing(teams) == [(420, 1, 0), (100, 0, 1), (50, 0, 0)]


def test_a24_a_draw_moves_no_money(teams):
    record_result(*teams[:2], "draw", kind="paper")
    assert standing(teams[:2]) == [(160, 0, 0), (260, 0, 0)]
    assert teams[0].draws == 1


def test_a26_a_circuit_sets_its_own_purse_and_grant(teams):
    beat(*teams[:2], circuit=Circuit.objects.create(name="Cup", purse=150, losers_grant=80))
    assert standing(teams[:2]) == [(570, 1, 0), (80, 0, 1)]


def test_voiding_restores_both_teams_once(teams, owner):
    result = beat(*teams[:2])
    assert correct_result(result, owner, "Never played", Amendment(void=True))
    rows = LedgerEntry.objects.count()
    assert correct_result(result, owner, "Again", Amendment(void=True)) is None
    assert standing(teams[:2]) == [(160, 0, 0), (260, 0, 0)]
    assert LedgerEntry.objects.count() == rows


def test_a_correction_reaches_later_games_and_overwrites_no_row(teams, owner):
    a, b, c = teams
    first = beat(a, b)
    beat(c, a)
    rows = list(LedgerEntry.objects.values())
    assert standing(teams) == [(100, 1, 1), (100, 0, 1), (470, 1, 0)]
    correct_result(first, owner, "Wrong way round", Amendment(winner="red"))
    assert standing(teams) == [(100, 0, 2), (420, 1, 0), (150, 1, 0)]
    assert list(LedgerEntry.objects.values()[: len(rows)]) == rows


def test_a_draw_corrected_to_a_win_is_settled_as_of_its_own_day(teams, owner):
    a, b, _ = teams
    draw = record_result(a, b, "draw", kind="paper")
    buy(owner, b, "rifle")
    correct_result(draw, owner, "", Amendment(winner="blue"))
    assert standing([a, b]) == [(420, 1, 0), (10, 0, 1)]


def test_a_debt_stops_buying_survives_a_loss_and_is_paid_by_income(teams, owner):
    a, b, c = teams
    result = beat(a, b)
    buy(owner, a, "ray-gun")
    buy(owner, a, "automatic")
    correct_result(result, owner, "", Amendment(void=True))
    with pytest.raises(Refusal, match=r"owes \$240"):
        buy(owner, a, "cudgel")
    beat(c, a)
    assert standing([a, c]) == [(-140, 0, 1), (50, 1, 0)]
