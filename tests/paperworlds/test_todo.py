"""The list of what waits for a player."""

from datetime import timedelta

import pytest
from django.db import connection
from django.template import RequestContext, Template
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from leagues.services import announcements, arranging, online, pairings, reports, withdrawals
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


def test_a_fixture_is_counted_whenever_its_players_are_told_to_play_it(owner, opponent):
    league = league_of(opponent, owner)
    league.beat("A", "D")
    assert owed(owner) == []
    league.season.rounds.filter(number=2).update(deadline=NOW() + timedelta(hours=5))
    assert owed(owner) == [("fixture", "Play B")]


def test_a_reporter_sees_the_dispute_and_can_give_way_in_one_press(browse, owner, opponent):
    league = league_of(opponent, owner)
    reports.dispute_report(league.player("D"), report(league, "A", "D"), "I won", "red")
    item = todo_of(owner)[-1]
    assert (item.title, item.owed) == ("D disputes your report that A beat D", False)
    browse(owner).post(item.presses[0].url, item.presses[0].fields)
    assert (league.season.circuit.results.get().winner, owed(opponent)) == ("red", [])


def unread(user):
    return [item for item in todo_of(user) if item.kind == "announcement"]


def test_an_announcement_is_listed_until_it_is_read(api, browse, owner, opponent):
    league = league_of(opponent, owner)
    announcements.announce(opponent, league.league, "**Bring** [dice](/rules/)")
    (first,) = unread(owner)
    assert (first.comment, unread(opponent)) == ("Bring dice", [])
    second = announcements.announce(opponent, league.league, "And pens")
    assert [item.title for item in unread(owner)] == ["2 announcements"]
    # A press on a stale page clears only what that page showed.
    browse(owner).post(first.presses[1].url)
    assert [item.comment for item in unread(owner)] == ["And pens"]
    api(owner).post(f"/api/v1/leagues/{league.league.pk}/announcements/{second.pk}/read/")
    (read_them,) = unread(league.player("B"))[0].presses
    opened = browse(league.player("B")).post(read_them.url, read_them.fields)
    assert opened.url.endswith(f"/announcements/#announcement-{second.pk}")
    assert [len(unread(user)) for user in (owner, league.player("B"), league.player("C"))] == [0, 0, 1]


def test_a_player_who_is_removed_from_a_private_league_is_shown_nothing_of_it(owner, opponent):
    league = league_of(opponent, owner)
    type(league.league).objects.update(public=False)
    announcements.announce(opponent, league.league, "Bring dice")
    withdrawals.withdraw(opponent, league["A"])
    assert todo_of(owner) == []


def test_the_count_in_the_header_leaves_a_page_its_own_topic(rf, owner):
    request = rf.get("/")
    request.user = owner
    page = Template('{% extends "base.html" %}{% block content %}[{{ topic }}]{% endblock %}')
    assert "[season:7]" in page.render(RequestContext(request, {"topic": "season:7"}))


def test_home_leads_a_player_to_their_notices(browse, owner):
    assert 'href="/accounts/notices/"' in browse(owner).get("/").text
