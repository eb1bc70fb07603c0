"""Every organiser's act shows its effect first, is refused when stale, and can be taken back."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.queries.standings import Standings
from leagues.services import entries, money, points, previews, seasons, taking_back, withdrawals
from leagues.services.settings import current_settings
from matches.models import Match
from teams.services import shop
from tests.leagues.club import confirmation, seen

WRITE = re.compile(r"INSERT|UPDATE|DELETE|BEGIN IMMEDIATE|.* FOR (NO KEY )?UPDATE")


def state(league):
    season = league.season
    teams = [
        (entry.name, entry.status, entry.seed, entry.champion, entry.has_left, entry.team.circuit_id, entry.money)
        for entry in season.entries.all()
    ]
    return {
        "season": (season.number, season.stage, season.table_closed, current_settings(season)),
        "teams": teams,
        "table": [(row.entry.name, row.line.points, row.entry.team.wins) for row in Standings(season).rows],
        "rounds": list(season.rounds.values_list("name", "deadline")),
        "fixtures": [(str(fixture), fixture.state) for fixture in season.fixtures.for_display()],
    }


def undrawn(club):
    return club("ABCDE", format="swiss")


def under_way(club):
    """Swiss round 1 with only D v B left to play, and a player waiting to enter."""
    league = club("ABCDE", format="swiss", playoff_teams=2, approve_entries=True, start=True)
    league.beat("A", "C")
    league.join("R")
    return league


def at_the_final(club):
    league = club("ABC", format="knockout", start=True)
    league.beat("B", "C")
    return league


def finished(club):
    league = at_the_final(club)
    league.play_out()
    return league


def game(league, blue, red):
    return {"blue": league[blue].pk, "red": league[red].pk, "winner": "blue"}


def entry(name, act):
    return lambda league: f"entries/{league[name].pk}/{act}/"


def fixture(act):
    return lambda league: f"fixtures/{league.season.fixtures.unplayed().get().pk}/{act}/"


def first_round(league):
    return f"rounds/{league.season.rounds.first().pk}/deadline/"


ACTS = {
    "start": (undrawn, "start/", {}),
    "lots": (undrawn, "seeding/", lambda league: {"order": [league[name].pk for name in "EDCBA"]}),
    "remove": (undrawn, entry("B", "withdraw"), {}),
    "add": (undrawn, "kept-teams/", {"name": "N"}),
    "starting money": (undrawn, "", {"starting_money": 500, "format": "knockout"}),
    "play-offs": (under_way, "end/", {}),
    "withdraw": (under_way, entry("B", "withdraw"), {}),
    "annul": (under_way, entry("A", "withdraw"), {"annul": True}),
    "approve": (under_way, entry("R", "approve"), {}),
    "decline": (under_way, entry("R", "withdraw"), {}),
    "replace": (under_way, entry("B", "replace"), lambda league: {"reserve": league["R"].pk}),
    "fine": (under_way, entry("A", "money"), {"amount": -50, "reason": "Late"}),
    "points": (under_way, entry("A", "points"), {"points": -2, "reason": "Late"}),
    "forfeit": (under_way, fixture("forfeit"), {"absent": "red"}),
    "call off": (under_way, fixture("call-off"), {}),
    "result": (under_way, "results/", lambda league: game(league, "B", "D")),
    "deadline": (under_way, first_round, {"deadline": "2031-01-01T12:00", "and_later": True}),
    "settings": (under_way, "", {"points": [2, 1, 0]}),
    "final": (at_the_final, "results/", lambda league: game(league, "B", "A")),
    "abandon": (at_the_final, "end/", {}),
    "reset": (finished, "seasons/", {"teams": "reset"}),
    "carry": (finished, "seasons/", {"teams": "carry"}),
}


@pytest.mark.parametrize("name", ACTS)
def test_an_act_is_previewed_without_a_write_then_done_as_shown_then_taken_back_whole(club, api, owner, name):
    set_up, route, body = ACTS[name]
    league, client = set_up(club), api(owner)
    route, body = (part(league) if callable(part) else part for part in (route, body))
    base, send = f"/api/v1/leagues/{league.league.pk}/", client.post if route else client.patch
    before = state(league)
    with CaptureQueriesContext(connection) as queries:
        shown = send(base + route, body | {"preview": True}).data
    assert [query["sql"] for query in queries if WRITE.match(query["sql"])] == []
    assert send(base + route, body | {"seen": "1-table-0.0.0"}).data["code"] == "season_moved"
    assert send(base + route, body | {"expect": "another"}).data["code"] == "preview_stale"
    assert state(league) == before
    assert send(base + route, body | {"expect": shown["digest"]}).status_code < 300
    assert state(league) != before
    assert league.log()[-len(shown["log"]) :] == shown["log"]
    undo = f"{base}acts/{client.get(f'{base}acts/').data['results'][0]['id']}/take-back/"
    digest = client.post(undo, {"preview": True}).data["digest"]
    assert client.post(undo, {"expect": digest}).status_code == 204
    assert state(league) == before
    assert client.post(undo).status_code in (404, 409)


def test_a_whole_season_can_be_taken_back_act_by_act(club):
    league = club("ABCD", format="swiss", playoff_teams=2)
    states = [state(league)]
    league.start()
    while fixture := league.season.fixtures.unplayed().first():
        states.append(state(league))
        result = league.beat(*(entry.name for entry in fixture.sides()))
    states.append(state(league))
    league.correct(result, winner="red")
    for earlier in reversed(states):
        league.take_back()
        assert state(league) == earlier


def test_a_preview_names_the_points_the_money_and_the_next_games(club):
    league = under_way(club)
    shown = previews.preview(league.season, lambda: league.beat("B", "D"))
    assert shown.log == ["Entered a paper result: B beat D.", "Round 2 is paired."]
    assert [(change.team.name, change.after) for change in shown.money] == [("B", 700), ("D", 100)]
    assert shown.consequences[0].startswith("Points: ")
    assert any(sentence.startswith("To be played: ") for sentence in shown.consequences)


def test_a_preview_warns_of_a_live_match_and_neither_stops_nor_announces_it(club, django_capture_on_commit_callbacks):
    league = club(format="round_robin")
    for name in "AB":
        league.join(name)
    league.start()
    league.begin_online("A", "B")
    with django_capture_on_commit_callbacks() as announcements:
        shown = previews.preview(league.season, lambda: league.forfeit("A", "B"))
    assert any("cannot be resumed: A v B" in sentence for sentence in shown.consequences)
    assert (Match.objects.get().status, announcements) == ("live", [])


def test_the_lots_that_are_drawn_are_those_that_were_shown(club):
    league = club("ABCDEFGH", format="knockout")
    shown = previews.preview(league.season, lambda: seasons.draw_lots(league.organiser, league.season))
    seasons.draw_lots(league.organiser, league.season)
    assert shown.log == league.log()[-1:]


def test_a_desk_opened_before_the_last_result_cannot_end_the_play_offs(club, api, owner):
    league = club("ABC", format="round_robin", playoff_teams=2, start=True)
    client, desk = api(owner), f"/leagues/{league.league.pk}/desk/"
    pressed = {"do": "end", "seen": seen(client.get(desk))}
    confirmed = confirmation(client.post(desk, pressed, format="multipart"))
    league.play_out()
    for form in (pressed, confirmed):
        assert "has moved on" in client.post(desk, form, format="multipart", follow=True).text
    assert league.season.stage == "knockout"


def test_a_result_takes_one_click_beside_other_games_but_not_the_same_one_twice(club, api, owner):
    league = club("ABCD")
    client, page = api(owner), f"/leagues/{league.league.pk}/results/new/"
    form = game(league, "A", "B") | {"seen": seen(client.get(page))}
    league.beat("C", "D")
    assert "+$350" in client.post(page, form, format="multipart", headers={"HX-Request": "true"}).text
    assert "Take it back" in client.post(page, form, format="multipart", follow=True).text
    assert "has been recorded since" in client.post(page, form, format="multipart").text
    assert league.points()["A"] == 3


def test_a_team_is_reinstated_after_other_games_as_if_it_had_never_left(club, api, owner):
    slipped, steady = (club("ABCD", format="round_robin", start=True) for _ in range(2))
    slipped.buy("A", "rifle")
    steady.buy("A", "rifle")
    withdrawals.withdraw(owner, slipped["A"])
    withdrawals.withdraw(owner, slipped["A"], annul=True)
    for league in (slipped, steady):
        league.beat("B", "D")
    address = f"/api/v1/leagues/{slipped.league.pk}/entries/{slipped['A'].pk}/reinstate/"
    assert api(owner).post(address).data["status"] == "active"
    assert (slipped.money(), slipped.points(), slipped.to_play()) == (steady.money(), steady.points(), steady.to_play())
    shop.give_back(owner, slipped["A"].team, slipped["A"].team.owned().get().pk)
    assert api(owner).post(address).data["code"] == "not_withdrawn"


def test_reinstating_reopens_a_season_that_finished_without_the_team(club, owner):
    league = club("ABC", format="round_robin", start=True)
    withdrawals.withdraw(owner, league["A"])
    league.beat("B", "C")
    taking_back.reinstate(owner, league.league, league["A"].pk)
    assert (league.season.stage, league.champions(), league.pairs()) == ("table", [], {"AB", "AC"})


def test_a_swiss_round_paired_since_follows_a_take_back_until_it_begins(club, refused):
    league = club("ABCD", format="swiss", swiss_rounds=3, start=True)
    league.beat("A", "C")
    first = league.last_act()
    league.beat("B", "D")
    league.beat("A", "B")
    with refused("too_late"):
        league.take_back(first)
    league.take_back()
    league.take_back(first)
    assert league.pairs() == {"AC"}


def test_a_semi_final_can_be_taken_back_until_the_final_is_played(club, refused):
    league = club("ABCD", format="knockout", start=True)
    result = league.beat("A", "D")
    semi = league.last_act()
    league.beat("B", "C")
    league.beat("A", "B")
    with refused("too_late"):
        league.take_back(semi)
    league.take_back()
    league.take_back(semi)
    assert league.pairs() == {"AD"}
    with refused("taken_back"):
        league.correct(result, void=False)


def test_taking_back_a_deduction_does_not_finish_a_season_that_has_reopened(club):
    league = club("ABC", format="round_robin", playoff_teams=2, start=True)
    league.play_out()
    league.beat("B", "A")
    final = league.last_act()
    points.adjust_points(league.organiser, league["C"], -2, "Late")
    league.take_back(final)
    league.take_back()
    assert (league.season.stage, league.pairs(), league.points()["C"]) == ("knockout", {"AB"}, 0)


def test_taking_back_the_final_brings_back_a_team_that_was_reinstated_after_it(club):
    league = club("ABC", format="knockout", start=True)
    league.beat("C", "B")
    withdrawals.withdraw(league.organiser, league["B"], annul=True)
    league.beat("C", "A")
    final = league.last_act()
    taking_back.reinstate(league.organiser, league.league, league["B"].pk)
    league.take_back(final)
    assert (league["B"].has_left, league.pairs()) == (False, {"AC"})


LATER = {
    "the fined money was played for": (
        lambda league: money.adjust_money(league.organiser, league["A"], -50, "Late"),
        lambda league: league.beat("B", "A"),
    ),
    "the newcomer played": (
        lambda league: withdrawals.replace(league.organiser, league["A"], name="N"),
        lambda league: league.beat("N", "B"),
    ),
    "its opponent withdrew too": (
        lambda league: withdrawals.withdraw(league.organiser, league["A"]),
        lambda league: withdrawals.withdraw(league.organiser, league["B"]),
    ),
    "the table was ended": (
        lambda league: league.beat("A", "B"),
        lambda league: seasons.end_stage(league.organiser, league.season),
    ),
    "a game of the draw was played": (lambda league: None, lambda league: league.beat("A", "B")),
    "a play-off was played": (
        lambda league: seasons.end_stage(league.organiser, league.season),
        lambda league: league.beat("A", "B"),
    ),
}


@pytest.mark.parametrize("why", LATER)
def test_an_act_stands_once_something_later_depends_on_it(club, refused, why):
    league = club("ABCD", format="round_robin", playoff_teams=2, start=True)
    act, later = LATER[why]
    act(league)
    slip = league.last_act()
    later(league)
    before = state(league)
    with refused("too_late"):
        league.take_back(slip)
    assert state(league) == before


def test_a_team_that_has_joined_another_league_cannot_be_reinstated(club, refused, opponent):
    league, other = club("BC", format="round_robin"), club(fresh_teams_only=False)
    team = league.join("A", opponent).team
    league.start()
    withdrawals.withdraw(opponent, league["A"])
    entries.enter(opponent, other.season, team=team)
    with refused("too_late"):
        taking_back.reinstate(league.organiser, league.league, league["A"].pk)


def test_a_new_season_stands_once_a_player_has_entered_it(club, refused):
    league = finished(club)
    seasons.open_next_season(league.organiser, league.league)
    league.join("N")
    with refused("too_late"):
        league.take_back()
