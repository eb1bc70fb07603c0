"""An import must leave exactly what entering each team and result by hand leaves."""

import random

import pytest
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from leagues.services import corrections
from leagues.services.create import create_league
from leagues.services.entries import add_team, enter
from leagues.services.results import record_paper_result
from teams.queries import audit
from teams.services.corrections import Amendment
from teams.services.shop import buy
from tests.support.sheets import as_csv

HEADINGS = ["blue", "red", "winner", "blue_kills"]
# Ids and times, which differ between any two leagues.
UNLIKE = ["id", "team", "circuit", "season", "blue", "red", "result", "joined_mark", "ledger_mark", "played_at"]


def everything_in(season):
    rows = list(season.circuit.results.all())
    for entry in season.entrants():
        rows += [entry, entry.team, *entry.team.ledger.all(), *entry.team.equipment.all()]
    return [model_to_dict(row, exclude=UNLIKE) for row in rows]


@pytest.mark.parametrize(("game", "settings"), [("arena", {"purse": 25, "starting_money": 400}), ("paperfield", {})])
def test_an_import_saves_what_entering_by_hand_saves(game, settings, opponent, owner, send):
    chance = random.Random(4)
    games = [("A", "B", "red"), ("C", "D", "draw")]
    games += [(*chance.sample("ABCD", 2), chance.choice(["blue", "red", "draw"])) for _ in range(12)]
    seasons = by_hand, imported = [create_league(owner, "Club", game, **settings).season for _ in range(2)]
    for season in seasons:
        team = enter(opponent, season, name="A").team
        if team.money:
            buy(opponent, team, "rifle")
    entries = {"A": by_hand.entrants().get()} | {name: add_team(owner, by_hand, name) for name in "BCD"}
    for blue, red, winner in games:
        record_paper_result(owner, by_hand, entries[blue], entries[red], winner, blue_kills=2)
    send(imported.league, as_csv([HEADINGS, *([*row, 2] for row in games)]), create_teams="true")
    assert everything_in(imported) == everything_in(by_hand)

    for season in seasons:
        corrections.correct(owner, season, season.circuit.results.first(), Amendment(winner="blue"), reason="Misread")
    assert everything_in(imported) == everything_in(by_hand)
    assert not list(audit.faults())


def test_a_long_sheet_takes_few_more_queries_than_a_short_one(owner, send):
    counts = []
    for size in (2, 200):
        league = create_league(owner, "Club", "arena")
        rows = [[f"T{number}", f"T{number + 1}", "blue", 0] for number in range(size)]
        with CaptureQueriesContext(connection) as queries:
            assert send(league, as_csv([HEADINGS, *rows]), create_teams="true").status_code == 200
        counts.append(len(queries))
    # Only the inserts grow, by a statement for every 999 values.
    assert counts[1] - counts[0] < 20
