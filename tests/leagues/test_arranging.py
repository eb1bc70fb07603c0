"""A game's comments and times, nudges, disputes, announcements and a round's board."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from icalendar import Calendar

from accounts.models import Notice, User
from core.markdown import to_html, to_plain_text
from leagues.models import Arrangement, Comment, ProposedTime
from leagues.queries.arranging import comments_on, plan_of
from leagues.queries.calendar import calendar_feed
from leagues.services import announcements, arranging, online, previews, reports
from leagues.services.round_boards import set_board
from matches.models import Block
from paperworlds.queries.account_export import export_account
from paperworlds.services.account_deletion import delete_account


def soon(days=1):
    return (timezone.now() + timedelta(days=days)).replace(second=0, microsecond=0)


def season_of_four(club, deadline=None, **settings):
    """In a round robin A meets D first, and B meets C."""
    league = club(**{"format": "round_robin"} | settings)
    for name in "ABCD":
        league.join(name, User.objects.create_user(f"player-{name}", f"{name}@example.org"))
    User.objects.update(email_status=User.EmailStatus.CONFIRMED)
    league.start(deadline)
    return league


@pytest.fixture
def four(club, settings):
    settings.MAIL_ENABLED = True
    return season_of_four(club, soon(7))


def told(kind):
    return sorted(Notice.objects.filter(kind=kind).values_list("user__username", flat=True))


def agreed_games(league, entry=None):
    events = Calendar.from_ical(calendar_feed(league.season, "https://club.example/", entry)).walk("VEVENT")
    return [(event["summary"], event["dtstart"].dt) for event in events if not event["summary"].startswith("Deadline")]


def agree(league, one, other, at):
    fixture = league.fixture(one, other)
    time = arranging.propose_time(league.player(one), fixture, at)
    return arranging.accept_time(league.player(other), fixture, time.pk)


def test_comments_are_for_the_two_players_and_the_organisers(four, api):
    route = f"/api/v1/leagues/{four.league.pk}/fixtures/{four.fixture('A', 'D').pk}/comments/"
    made = api(four.player("A")).post(route, {"text": "<b>Friday?</b>"}).json()
    assert told("arranging") == ["player-D"]
    for reader in (four.player("D"), four.organiser):
        assert [each["text"] for each in api(reader).get(route).json()["results"]] == ["<b>Friday?</b>"]
    assert [api(reader).get(route).status_code for reader in (four.player("B"), None)] == [403, 401]
    assert api(four.player("D")).delete(f"{route}{made['id']}/").status_code == 403
    assert api(four.organiser).delete(f"{route}{made['id']}/").status_code == 204
    assert not Comment.objects.exists() and not told("arranging")


@pytest.mark.parametrize("text", ["", " \n ", "a\x00b", "\u202eabc", "x" * 1001])
def test_a_bad_comment_saves_nothing(four, refused, text):
    with refused("bad_text"):
        arranging.add_comment(four.player("A"), four.fixture("A", "D"), text)
    assert not Arrangement.objects.exists()


def test_a_block_hides_comments_from_the_blocker_alone_and_times_can_still_be_agreed(four, refused):
    blocker, blocked, fixture = four.player("A"), four.player("D"), four.fixture("A", "D")
    Block.objects.create(blocker=blocker, blocked=blocked)
    arranging.add_comment(blocked, fixture, "Hello")
    assert [comments_on(fixture, reader).count() for reader in (blocker, blocked, four.organiser)] == [0, 1, 1]
    assert not told("arranging")
    with refused("you_blocked"):
        arranging.add_comment(blocker, fixture, "Go away")
    assert agree(four, "D", "A", soon()).accepted


def test_an_accepted_time_replaces_the_others_and_follows_the_game_in_the_calendar(four, refused):
    a, d, fixture = four.player("A"), four.player("D"), four.fixture("A", "D")
    first, second = (arranging.propose_time(a, fixture, soon(days)) for days in (1, 2))
    assert arranging.propose_time(a, fixture, first.at) == first
    assert agreed_games(four) == []
    with refused("your_own_time"):
        arranging.accept_time(a, fixture, first.pk)
    arranging.accept_time(d, fixture, second.pk)
    with refused("not_found"):
        arranging.accept_time(d, fixture, first.pk)
    with refused("time_accepted"):
        arranging.drop_time(a, fixture, second.pk, accepted=False)
    assert agreed_games(four) == agreed_games(four, four["D"]) == [("A v D (Tuesday Club)", second.at)]
    assert agreed_games(four, four["B"]) == []
    moved = agree(four, "D", "A", soon(3))
    assert agreed_games(four) == [("A v D (Tuesday Club)", moved.at)]
    four.forfeit("A", "D")
    assert agreed_games(four) == []
    four.take_back()
    assert agreed_games(four) == [("A v D (Tuesday Club)", moved.at)]
    arranging.drop_time(d, fixture, moved.pk)
    assert agreed_games(four) == []


def test_a_time_is_read_in_its_writers_zone_and_checked(club, refused, monkeypatch):
    league = season_of_four(club, time_zone="Europe/London")
    a, fixture = league.player("A"), league.fixture("A", "D")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 1, tzinfo=UTC))
    evening = datetime(2027, 3, 28, 20)
    assert arranging.propose_time(a, fixture, evening).at == datetime(2027, 3, 28, 19, tzinfo=UTC)
    assert arranging.propose_time(a, fixture, evening, ZoneInfo("Asia/Tokyo")).at.hour == 11
    for bad in (datetime(2027, 3, 28, 1, 30), datetime(2027, 2, 1), datetime(2028, 6, 1), datetime.max, datetime.min):
        with refused("bad_time"):
            arranging.propose_time(a, fixture, bad)
    for day in (2, 3, 4):
        arranging.propose_time(a, fixture, datetime(2027, 3, day))
    with refused("too_many_times"):
        arranging.propose_time(a, fixture, datetime(2027, 3, 5))
    with refused("not_your_game"):
        arranging.propose_time(league.organiser, fixture, evening)


def test_no_time_can_be_agreed_by_which_the_game_would_be_forfeited(club, refused):
    league = season_of_four(club, soon(2), at_deadline="forfeit")
    with refused("after_deadline"):
        agree(league, "A", "D", soon(3))


def test_the_replay_of_a_voided_game_keeps_its_comments_and_a_later_meeting_does_not(club):
    league = season_of_four(club, format="double_round_robin")
    arranging.add_comment(league.player("A"), league.fixture("A", "D"), "Friday?")
    league.correct(league.beat("D", "A"), void=True)
    games = league.season.fixtures.unplayed().between(league["A"], league["D"]).order_by("round__number")
    assert [comments_on(game, league.player("D")).count() for game in games] == [1, 0]


def test_a_team_that_a_correction_seats_in_a_tie_inherits_no_comments_or_time(club):
    league = season_of_four(club, format="knockout")
    result, _ = league.beat("A", "D"), league.beat("B", "C")
    final = league.fixture("A", "B")
    arranging.add_comment(league.player("A"), final, "My number is 555 0100")
    agree(league, "A", "B", soon())
    league.correct(result, winner="red")
    reseated = league.fixture("D", "B")
    assert reseated.pk == final.pk
    assert not comments_on(reseated, league.player("D")) and not plan_of(reseated).agreed and not agreed_games(league)
    league.correct(result, winner="blue")
    assert len(agreed_games(league)) == 1


def test_a_nudge_reaches_only_those_who_are_late_and_not_twice_in_twelve_hours(four, api, refused):
    online.play_fixture(four.player("A"), four.fixture("A", "D"))
    assert arranging.nudge(four.organiser, four.fixture("A", "D")) == [four["D"]]
    with refused("just_nudged"):
        arranging.nudge(four.organiser, four.fixture("A", "D"))
    everyone = f"/api/v1/leagues/{four.league.pk}/nudge/"
    assert [each["name"] for each in api(four.organiser).post(everyone).json()["nudged"]] == ["B", "C"]
    assert told("nudge") == ["player-B", "player-C", "player-D"]
    assert api(four.organiser).post(everyone).json()["code"] == "nobody_late"
    Arrangement.objects.update(nudged_at=timezone.now() - timedelta(hours=12))
    agree(four, "B", "C", soon())
    assert arranging.nudge_everyone(four.organiser, four.season) == [four["D"]]


def test_a_dispute_carries_a_reason_and_a_score_which_an_organiser_can_accept_and_take_back(four, api):
    report = reports.report_result(four.player("A"), four.season, four["A"], four["D"], "blue", blue_kills=3)
    waiting = f"/api/v1/leagues/{four.league.pk}/reports/"
    route, opponent, organiser = f"{waiting}{report.pk}/", api(four.player("D")), api(four.organiser)
    assert organiser.post(f"{route}accept-dispute/").json()["code"] == "no_other_score"
    same = {"reason": "No", "winner": "blue", "blue_kills": 3}
    assert opponent.post(f"{route}dispute/", same).json()["code"] == "same_score"
    assert opponent.post(f"{route}dispute/", {"reason": "He miscounted", "winner": "red", "red_kills": 4}).json()[
        "disputed"
    ]
    assert opponent.post(f"{route}dispute/", {"reason": "Or", "winner": "draw"}).json()["code"] == "already_disputed"
    readers = (organiser, api(four.player("A")), api(four.player("B")), api())
    reasons = [reader.get(waiting).json()["results"][0]["dispute_reason"] for reader in readers]
    assert reasons == ["He miscounted", "He miscounted", "", ""] and "miscounted" not in " ".join(four.log())
    assert opponent.post(f"{route}accept-dispute/").status_code == 403
    assert "D beat A (kills 4–0)" in organiser.post(f"{route}accept-dispute/", {"preview": True}).json()["log"][0]
    assert organiser.post(f"{route}accept-dispute/").json()["red_kills"] == 4
    assert (four.points()["D"], four.money()["D"]) == (3, 700)
    four.take_back()
    assert four.season.reports.get().dispute_reason == "He miscounted" and four.money()["D"] == 350
    assert api(four.player("A")).post(f"{route}accept-dispute/").json()["winner"] == "red"


def test_an_announcement_goes_to_everyone_once_and_stands_above_the_table_while_pinned(four, api, refused):
    route, organiser = f"/api/v1/leagues/{four.league.pk}/announcements/", api(four.organiser)
    made = organiser.post(route, {"text": "Finals on **Friday**"}).json()
    assert told("announcement") == [f"player-{name}" for name in "ABCD"]
    assert "Finals on <strong>Friday</strong>" in api().get(four.league.get_absolute_url()).text
    organiser.patch(f"{route}{made['id']}/", {"text": "Finals on *Monday*", "pinned": False})
    assert {notice.text for notice in Notice.objects.filter(kind="announcement")} == {"Finals on Monday"}
    assert "Finals on" not in api().get(four.league.get_absolute_url()).text
    assert "Monday" in api().get(f"/leagues/{four.league.pk}/announcements/").text
    organiser.delete(f"{route}{made['id']}/")
    assert not told("announcement")
    for number in range(3):
        announcements.announce(four.organiser, four.league, f"Notice {number}")
    with refused("too_many_pinned"):
        announcements.announce(four.organiser, four.league, "One more")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        ("![x](https://a.example/x.png)", '!<a href="https://a.example/x.png" rel="nofollow">x</a>'),
        ("See https://a.example/b.", 'See <a href="https://a.example/b" rel="nofollow">https://a.example/b</a>.'),
        ("[www.a.org](/rules/)", '<a href="/rules/" rel="nofollow">www.a.org</a>'),
    ],
)
def test_markdown_has_working_links_and_no_html(text, html):
    assert to_html(text) == f"<p>{html}</p>\n"


def test_a_link_keeps_its_address_in_plain_text():
    assert to_plain_text("**Vote** [here](https://a.example/)\n- now") == "Vote here (https://a.example/)\nnow"


def test_a_rounds_board_reaches_its_games_that_have_not_begun(four, refused):
    usual = four.season.options["map"]
    other = next(board for board in four.league.rulebook.boards if board.slug != usual)
    round = four.season.rounds.first()
    begun = four.begin_online("A", "D")
    waiting = online.play_fixture(four.player("B"), four.fixture("B", "C"))
    with refused("no_such_board"):
        set_board(four.organiser, round, "nowhere")
    shown = previews.preview(four.season, lambda: set_board(four.organiser, round, other.slug))
    assert other.name in shown.log[0] and four.season.rounds.first().board == ""
    set_board(four.organiser, four.season.rounds.first(), other.slug)
    for match in (begun, waiting):
        match.refresh_from_db()
    assert (begun.status, begun.options["map"], waiting.status) == ("live", usual, "cancelled")
    assert online.play_fixture(four.player("B"), four.fixture("B", "C")).options["map"] == other.slug
    assert online.play_fixture(four.player("B"), four.fixture("B", "A")).options["map"] == usual
    four.take_back()
    assert online.play_fixture(four.player("B"), four.fixture("B", "C")).options["map"] == usual


def test_export_and_deletion_cover_what_a_player_wrote(four):
    a, fixture = four.player("A"), four.fixture("A", "D")
    four.league.organisers.add(a)
    arranging.add_comment(a, fixture, "Friday?")
    arranging.propose_time(a, fixture, soon())
    announcements.announce(a, four.league, "Welcome")
    reports.dispute_report(a, reports.report_result(four.player("B"), four.season, four["B"], four["A"], "blue"), "No")
    exported = export_account(a)
    assert [len(exported[part]) for part in ("comments", "proposed_times", "announcements", "disputes")] == [1] * 4
    delete_account(a, "")
    assert not (Comment.objects.exists() or ProposedTime.objects.exists() or four.league.announcements.exists())
