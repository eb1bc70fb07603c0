"""Which of a season's events its players are told of."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Notice
from accounts.services.looking import look_at
from leagues.jobs import fire_deadlines, warn_of_deadlines
from leagues.models import Told
from leagues.services import announcements, arranging, deadlines, online, pairings, previews, reports
from leagues.services.notices import save_notices
from matches.services.arriving import arrive
from tests.support.delivering import deliver, receivers_fixture, subscribe  # noqa: F401


@pytest.fixture
def members(club, receivers):
    """`members("AB", format=...)` is a club whose players have push. `heard()` is what each has got since last time."""

    def make(names, **settings):
        made = club(**settings)
        phones = {name: subscribe(made.join(name).team.owner, receivers) for name in names}
        phones["organiser"] = subscribe(made.organiser, receivers)

        def heard():
            deliver()
            got = {name: " / ".join(push["title"] for push in phone.messages) for name, phone in phones.items()}
            for phone in phones.values():
                phone.messages.clear()
            return {name: titles for name, titles in got.items() if titles}

        made.heard, made.phones = heard, phones
        return made

    return make


def report(club, reporter, other):
    return reports.report_result(club.player(reporter), club.season, club[reporter], club[other], "blue")


def test_a_round_robin_tells_of_one_round_at_a_time(members):
    club = members("ABCD", format="round_robin")
    club.start()
    assert Notice.objects.count() == 4
    assert club.heard()["A"] == "Round 1: you play D"
    club.beat("A", "D")
    assert club.heard() == {}
    club.beat("B", "C")
    assert club.heard() == {name: f"Round 2: you play {rival}" for name, rival in ("AB", "BA", "CD", "DC")}


def test_a_late_game_does_not_keep_the_next_round_a_secret(members):
    club = members("ABCD", format="round_robin")
    club.start(timezone.now() + timedelta(days=3))
    club.heard()
    club.season.rounds.filter(number=1).update(deadline=timezone.now())
    fire_deadlines()
    assert club.heard()["A"] == "Round 2: you play B"


def test_pairings_are_told_only_once_they_are_published(members):
    club = members("ABCD", format="swiss", review_pairings=True)
    club.start()
    assert club.heard() == {}
    previews.preview(club.season, lambda: pairings.publish_pairings(club.organiser, club.season))
    assert club.heard() == {}
    pairings.publish_pairings(club.organiser, club.season)
    assert set(club.heard()) == set("ABCD")


def test_an_act_that_is_taken_back_in_time_tells_nobody(members):
    club = members("AB", format="round_robin")
    club.start()
    assert Notice.objects.count() == 2
    club.take_back()
    assert club.heard() == {}
    club.start()
    assert set(club.heard()) == {"A", "B"}


def test_a_challenge_is_told_to_the_other_player_alone(members):
    club = members("AB")
    online.challenge(club.player("A"), club.season, club["A"], club["B"])
    assert club.heard() == {"B": "You have a league game against A"}


@pytest.mark.parametrize("arrives", [False, True])
def test_a_match_that_starts_is_told_to_whoever_is_not_there(members, arrives):
    club = members("AB")
    match = club.begin_online("A", "B")
    if arrives:
        arrive(club.player("A"), match)
    assert club.heard() == ({} if arrives else {"A": "Your match against B has started"})


def test_a_deadline_is_warned_of_once_and_again_if_it_moves(members):
    club = members("ABCD", format="round_robin", time_zone="Europe/London")
    club.start(timezone.now() + timedelta(days=3))
    club.beat("B", "C")
    warn_of_deadlines()
    assert "due" not in str(club.heard())
    club.season.rounds.filter(number=1).update(deadline=timezone.now() + timedelta(hours=23))
    warn_of_deadlines()
    assert "Europe/London" in Notice.objects.first().text
    warnings = {"A": "Your game against D is due soon", "D": "Your game against A is due soon"}
    assert club.heard() == warnings
    warn_of_deadlines()
    assert club.heard() == {}
    deadlines.set_deadline(club.organiser, club.season.rounds.first(), timezone.now() + timedelta(hours=2))
    assert club.heard() == warnings


def test_a_deadline_that_is_moved_back_is_warned_of_again(members):
    club, now = members("AB", format="round_robin"), timezone.now()
    club.start()
    club.heard()
    for hours in (2, 20, 2):
        deadlines.set_deadline(club.organiser, club.season.rounds.get(), now + timedelta(hours=hours))
        assert club.heard()["A"] == "Your game against B is due soon"


def test_a_comment_is_not_sent_to_a_player_who_has_its_page_in_front_of_them(members):
    club = members("AB", format="round_robin")
    club.start()
    club.heard()
    fixture = club.fixture("A", "B")
    for path, told in ((f"/leagues/{club.league.pk}/fixtures/{fixture.pk}/", set()), ("/play/", {"B"})):
        look_at(club.player("B").pk, path)
        arranging.add_comment(club.player("A"), fixture, "Friday?")
        assert set(club.heard()) == told


def test_an_announcement_that_has_been_read_is_not_sent(members):
    club = members("AB")
    announcements.mark_read(club.player("A"), [announcements.announce(club.organiser, club.league, "Bring dice")])
    assert set(club.heard()) == {"B"}


def test_an_announcements_link_to_this_site_works_outside_it(members, settings):
    settings.PUBLIC_URL = "https://games.example"
    club = members("A")
    announcements.announce(club.organiser, club.league, "Read [the rules](/rules/)")
    assert Notice.objects.get().text == "Read the rules (https://games.example/rules/)"


def test_a_deadline_that_is_put_off_before_its_warning_leaves_needs_none(members):
    club = members("AB", format="round_robin")
    club.start()
    club.heard()
    for hours in (2, 100):
        deadlines.set_deadline(club.organiser, club.season.rounds.get(), timezone.now() + timedelta(hours=hours))
    assert club.heard() == {}


def test_a_report_goes_to_the_opponent_and_a_dispute_to_its_reporter_and_the_organisers(members):
    club = members("AB")
    reported = report(club, "A", "B")
    assert club.heard() == {"B": "Confirm the result of A v B"}
    reports.reject_report(club.player("B"), reported)
    assert club.heard() == {"A": "B disputes your report", "organiser": "Settle the dispute over A v B"}


def test_a_report_that_is_confirmed_first_needs_no_notice(members):
    club = members("AB")
    reports.confirm_report(club.organiser, report(club, "A", "B"))
    assert club.heard() == {}


def test_telling_more_players_takes_no_more_queries(members):
    def queries_to_tell(names):
        club = members(names, format="round_robin")
        club.start()
        Told.objects.all().delete()
        season = club.season
        with CaptureQueriesContext(connection) as queries:
            save_notices(season)
        assert len(club.heard()) == len(names)
        return len(queries)

    assert queries_to_tell("AB") == queries_to_tell("CDEFGHIJ")
