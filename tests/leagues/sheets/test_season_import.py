"""A season's workbook, imported into a new league, is that season."""

from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.queries.standings import Standings
from leagues.services import results, seasons, withdrawals
from leagues.services.create import configure
from leagues.services.money import adjust_money
from leagues.services.points import adjust_points
from leagues.services.settings import current_settings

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
