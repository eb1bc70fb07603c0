from datetime import UTC, datetime

import pytest
from django.utils import timezone
from icalendar import Calendar

from leagues.jobs import fire_deadlines
from leagues.services import deadlines, online, reports
from tests.leagues.club import confirmation

SUNDAY_NIGHT = datetime(2027, 3, 21, 23)


@pytest.fixture
def travel(monkeypatch):
    def to(*moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*moment, tzinfo=UTC))

    to(2027, 3, 15)
    return to


def london(club, names, **settings):
    league = club(**{"format": "round_robin"} | settings, time_zone="Europe/London")
    for name in names:
        league.join(name)
    league.start(SUNDAY_NIGHT)
    return league


def test_a_weekly_deadline_keeps_its_local_time_when_the_clocks_change(club, travel):
    assert [round.deadline for round in london(club, "ABCD").season.rounds.all()[:2]] == [
        datetime(2027, 3, 21, 23, tzinfo=UTC),
        datetime(2027, 3, 28, 22, tzinfo=UTC),
    ]


def test_a_deadline_fires_once_and_not_early(club, travel):
    league = london(club, "ABCD")

    def firings():
        fire_deadlines()
        return [line for line in league.log() if line.startswith("The deadline of Round 2")]

    travel(2027, 3, 28, 21, 59)
    assert firings() == []
    travel(2027, 3, 28, 22)
    seen_by_another_worker = league.season.rounds.get(number=2)
    firings()
    deadlines.fire_deadline(seen_by_another_worker)
    assert firings() == ["The deadline of Round 2 passed with D v C, A v B still to finish."]
    assert len(league.to_play()) == 6


def test_a_strict_deadline_forfeits_only_those_who_never_turned_up(club, travel):
    league = london(club, "ABCDEFGH", at_deadline="forfeit")
    online.play_fixture(league.player("H"), league.fixture("A", "H"))
    league.begin_online("B", "G")
    reports.report_result(league.player("C"), league.season, league["C"], league["F"], "draw")
    travel(2027, 3, 22)
    fire_deadlines()
    assert league.log()[-2:] == ["A forfeited to H.", "D and E both forfeited."]
    assert league.to_play()[:2] == ["B v G", "C v F"]


def test_a_moved_deadline_fires_again_and_cannot_be_in_the_past(club, travel, refused):
    league = london(club, "AB")
    travel(2027, 3, 22)
    fire_deadlines()
    with refused("bad_deadline"):
        deadlines.set_deadline(league.organiser, league.season.rounds.get(), SUNDAY_NIGHT)
    deadlines.set_deadline(league.organiser, league.season.rounds.get(), datetime(2027, 3, 23, 20))
    travel(2027, 3, 24)
    fire_deadlines()
    assert sum("passed with" in line for line in league.log()) == 2


def test_play_offs_carry_on_the_weekly_pace(club, travel):
    league = london(club, "AB", playoff_teams=2)
    league.beat("A", "B")
    assert league.season.rounds.last().deadline == datetime(2027, 3, 28, 22, tzinfo=UTC)


@pytest.mark.parametrize("page", ["", "fixtures/", "bracket/", "desk/", "log/"])
def test_every_page_names_the_zone(club, travel, api, page):
    league = london(club, "AB", format="knockout")
    html = api(league.organiser).get(f"/leagues/{league.league.pk}/{page}").text
    assert "Sun 21 Mar 2027, 23:00 Europe/London" in html


def test_the_desk_reads_a_typed_deadline_in_the_leagues_zone(club, travel, api):
    league = london(club, "AB")
    form = {"round": league.season.rounds.get().pk, "deadline": "2027-03-28T23:00"}
    client, address = api(league.organiser), f"/leagues/{league.league.pk}/desk/deadlines/"
    client.post(address, confirmation(client.post(address, form, format="multipart")), format="multipart")
    assert league.season.rounds.get().deadline == datetime(2027, 3, 28, 22, tzinfo=UTC)


def test_the_calendar_feed_needs_no_login_and_keeps_names_as_text(club, travel, api):
    league = london(club, ["A;B,C", "東京ゾンビ", "C", "D"])
    feed = api().get(f"/leagues/calendar/{league.league.feed_key}.ics?team={league['A;B,C'].pk}")
    events = Calendar.from_ical(feed.content).walk("VEVENT")
    assert feed["Content-Type"].startswith("text/calendar")
    assert len({event["uid"] for event in events}) == 3
    assert events[1]["summary"] == "Deadline: A;B,C v 東京ゾンビ (Tuesday Club)"
    assert events[1]["dtend"].dt == datetime(2027, 3, 28, 22, tzinfo=UTC)


def test_deadlines_keep_the_order_of_their_rounds(club, travel, refused):
    league = london(club, "ABCD")
    _, second, third = league.season.rounds.all()
    with refused("bad_deadline"):
        deadlines.set_deadline(league.organiser, third, datetime(2027, 3, 25))
    with refused("bad_deadline"):
        deadlines.set_deadline(league.organiser, second, datetime(2027, 4, 10))
    deadlines.set_deadline(league.organiser, second, datetime(2027, 4, 10, 12), and_later=True)
    assert [round.deadline.day for round in league.season.rounds.all()] == [21, 10, 17]


def test_a_deadline_that_is_put_back_into_the_past_forfeits_nothing(club, travel):
    league = london(club, "AB", at_deadline="forfeit")
    deadlines.set_deadline(league.organiser, league.season.rounds.get(), datetime(2027, 4, 10))
    travel(2027, 3, 25)
    league.take_back()
    fire_deadlines()
    assert (league.season.rounds.get().overdue, league.pairs()) == (True, {"AB"})


def test_a_calendar_with_no_events_still_has_the_component_that_its_format_requires(club, api):
    feed = Calendar.from_ical(api().get(f"/leagues/calendar/{club().league.feed_key}.ics").content)
    assert [part.name for part in feed.walk()] == ["VCALENDAR", "VTIMEZONE", "STANDARD"]
