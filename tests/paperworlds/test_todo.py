"""The list of what waits for a player."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from leagues.services import arranging, online, pairings, reports
from matches.services.seating import open_match, ready
from paperworlds import live
from paperworlds.queries.todo import todo_of
from tests.leagues.club import Club

NOW = timezone.now


def league_of(organiser, player, deadline=None, **settings):
    """The player has team A, which meets D first in a round robin."""
    league = Club(organiser, **{"format": "round_robin"} | settings)
    for name in "ABCD":
        league.join(name, player if name == "A" else User.objects.create_user(f"{name}{league.league.pk}"))
    league.start(deadline)
    return league


def owed(user):
    return [(item.kind, item.title) for item in todo_of(user) if item.owed]


def report(league, reporter, opponent):
    return reports.report_result(league.player(reporter), league.season, league[reporter], league[opponent], "blue")


def test_a_fixture_is_owed_once_its_round_has_come_and_the_nearest_deadline_is_first(owner, opponent):
    later, sooner = (league_of(opponent, owner, NOW() + timedelta(days=days)) for days in (5, 2))
    assert [item.league for item in todo_of(owner)] == [sooner.league, later.league]
    sooner.beat("A", "D")
    assert [(item.title, item.owed) for item in todo_of(owner)] == [("Play D", True), ("Play B", False)]
    sooner.season.rounds.filter(number=1).update(deadline=NOW())
    assert owed(owner) == [("fixture", "Play D"), ("fixture", "Play B")]
    assert owed(opponent) == [("overdue", "1 game is overdue")]


def test_a_game_is_listed_once_at_each_step_and_only_for_whoever_it_waits_for(owner, opponent):
    league = league_of(opponent, owner)
    rival, fixture = league.player("D"), league.fixture("A", "D")
    time = arranging.propose_time(rival, fixture, NOW() + timedelta(days=1))
    assert owed(owner) == [("proposed_time", "D proposes a time"), ("fixture", "Play D")]
    arranging.accept_time(owner, fixture, time.pk)
    arranging.nudge(opponent, fixture)
    assert [(item.at, item.nudged) for item in todo_of(owner)] == [(time.at, True)]
    match = online.play_fixture(owner, fixture)
    ready(owner, match)
    assert (owed(owner), owed(rival)) == ([], [("fixture", "Play A")])
    ready(rival, match)
    assert sorted([owed(owner), owed(rival)], key=len)[0] == []
    assert [kind for kind, _ in owed(owner) + owed(rival)] == ["turn"]


def test_a_report_waits_for_the_opponent_and_once_disputed_for_the_organiser(owner, opponent):
    league = league_of(opponent, owner)
    waiting = report(league, "D", "A")
    assert owed(owner) == [("confirm_result", "D reports that D beat A")]
    assert owed(league.player("D")) == owed(opponent) == []
    reports.dispute_report(owner, waiting, "I won", "red")
    assert (owed(owner), owed(opponent)) == ([], [("dispute", "A disputes the result of D v A")])


def test_an_organiser_owes_approvals_pairings_and_reports_against_paper_teams(owner, opponent):
    league = Club(owner, "ABC", format="swiss", review_pairings=True, approve_entries=True)
    league.join("D", opponent)
    assert (owed(owner), owed(opponent)) == ([("approval", f"{opponent} asks to enter D")], [])
    league.season.entries.update(status="active")
    league.start()
    assert (owed(owner), owed(opponent)) == ([("review_pairings", "Round 1 is paired, and waits for you")], [])
    pairings.publish_pairings(owner, league.season)
    rival = next(pair for pair in league.pairs() if "D" in pair)[0]
    report(league, "D", rival)
    assert owed(owner) == [("confirm_result", f"D reports that D beat {rival}")]


def test_the_api_gives_a_challenge_and_a_turn_with_their_pages(api, owner, opponent, zombies, live_match):
    challenge = open_match(opponent, zombies, staked=False)
    type(challenge).objects.filter(pk=challenge.pk).update(invited=owner)
    results = api(owner).get("/api/v1/account/todo/").json()["results"]
    assert [(each["kind"], each["match"], each["league"]) for each in results] == [
        ("turn", live_match.code, None),
        ("challenge", challenge.code, None),
    ]
    assert [api(owner).get(each["url"]).status_code for each in results] == [200, 200]
    assert api(opponent).get("/api/v1/account/todo/").json()["results"] == []
    assert api().get("/api/v1/account/todo/").status_code == 401


def test_the_number_of_queries_does_not_grow_with_the_list(browse, owner):
    def add_a_league():
        league = league_of(owner, owner, NOW() + timedelta(days=1))
        reports.dispute_report(league.player("C"), report(league, "B", "C"), "No", "red")
        report(league, "B", "A")
        arranging.propose_time(league.player("D"), league.fixture("A", "D"), NOW() + timedelta(hours=1))
        online.play_fixture(owner, league.fixture("A", "D"))
        league.begin_online("A", "C")
        Club(owner, approve_entries=True).join("E", league.player("D"))

    def queries():
        with CaptureQueriesContext(connection) as captured:
            rows = client.get("/").text.count('class="todo-row"')
        return rows, len(captured)

    client = browse(owner)
    add_a_league()
    rows, before = queries()
    add_a_league()
    add_a_league()
    assert rows >= 5 and queries() == (3 * rows, before)


@pytest.mark.parametrize("back, goes_to", [("/", "/"), ("//elsewhere.example/", "/leagues/")])
def test_a_press_on_home_comes_back_to_home_and_never_leaves_the_site(browse, owner, opponent, back, goes_to):
    report(league_of(opponent, owner), "D", "A")
    press = todo_of(owner)[0].presses[0]
    assert browse(owner).post(press.url, {**press.fields, "next": back}).url.startswith(goes_to)
    assert owed(owner) == []


def test_a_new_turn_is_followed_with_no_query_and_not_by_the_pages_of_that_match(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        affected = set(live.TOPICS[0].follows["turn"]({"abc.1.2"}, {"1", "1.abc", "2.abc", "2.xyz", "3"}))
    assert affected == {"1", "2.xyz"}


def test_a_fixture_shows_the_last_comment_until_it_is_answered_and_is_on_the_lobby_too(browse, owner, opponent):
    league = league_of(opponent, owner)
    rival, fixture = league.player("D"), league.fixture("A", "D")
    for text in ("Friday?", "Or Monday?"):
        arranging.add_comment(rival, fixture, text)
    assert f"{rival}: Or Monday?" in browse(owner).get("/").text
    arranging.add_comment(owner, fixture, "Monday")
    assert todo_of(owner)[0].comment == ""
    assert f'href="{todo_of(owner)[0].url}">Play D<' in browse(owner).get("/play/").text
