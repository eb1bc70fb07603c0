"""Lessons on the site: starting, failing, solving, and staying out of everything that counts."""

import msgspec
import pytest

from accounts.models import Notice, User
from accounts.services.guests import absorb
from lessons.queries import course_for, find_lesson, lessons_of, tip_in
from lessons.services import start_lesson
from matches.models import Match
from matches.play.commands import Undo
from matches.play.referee import perform
from matches.services.notices import notify_waiting_players
from teams.models import LedgerEntry, Result
from tests.support.matches import act, resign

# Its tips win it with no roll of the dice, and before the computer has a turn.
TOWN = find_lesson("paperfield", "town")


def solve(match):
    while tip := tip_in(match):
        act(match, msgspec.to_builtins(tip.action))
    assert match.winner == "blue"
    return match


def follow(response):
    assert response.status_code == 302
    return Match.objects.get(code=response.url.split("/")[-2])


def mark_solved(user, game, lessons):
    for lesson in lessons:
        match = start_lesson(user, game, lesson)
        resign(match, user)
        Match.objects.filter(pk=match.pk).update(winner="blue")
    return match


def offers(client, match):
    return client.get(f"{match.get_absolute_url()}?slots").text.partition('data-slot="next"')[2]


def test_a_visitor_is_on_the_board_in_one_press_and_keeps_their_progress_on_signing_up(browse):
    client = browse()
    solve(follow(client.post("/lessons/paperfield/next/")))
    password = {"password1": "paper and ink", "password2": "paper and ink"}
    assert client.post("/accounts/signup/", {"username": "learner", **password}).status_code == 302
    assert course_for(User.objects.get(username="learner").pk, "paperfield").solved == 1
    assert follow(client.post("/lessons/paperfield/next/")).about == "turn"


def test_a_guest_who_signs_in_brings_their_progress_and_one_lesson_stays_under_way(owner):
    guest = User.objects.create_user("Guest 1", is_guest=True)
    solve(start_lesson(guest, "paperfield", TOWN))
    for user in (guest, owner):
        start_lesson(user, "arena", lessons_of("arena")[0])
    absorb(guest, owner)
    assert course_for(owner.pk, "paperfield").solved == 1
    latest = start_lesson(owner, "paperfield", TOWN)
    assert list(Match.objects.filter(status="live")) == [latest]


def test_carrying_on_resumes_and_trying_again_starts_afresh(browse, owner):
    client = browse(owner)
    match = follow(client.post("/lessons/paperfield/town/"))
    assert follow(client.post("/lessons/paperfield/town/")) == match
    start = match.state
    act(match, msgspec.to_builtins(tip_in(match).action))
    assert follow(client.post("/lessons/paperfield/next/")) == match
    again = follow(client.post("/lessons/paperfield/town/"))
    match.refresh_from_db()
    assert (match.status, again.status, again.state) == ("cancelled", "live", start)
    assert "This attempt is over" in client.get(match.get_absolute_url()).text


def test_a_lost_lesson_offers_itself_again_and_a_solved_one_the_next(browse, owner):
    match = start_lesson(owner, "paperfield", TOWN)
    resign(match, owner)
    assert 'action="/lessons/paperfield/town/"' in offers(browse(owner), match)
    assert course_for(owner.pk, "paperfield").solved == 0
    match = solve(start_lesson(owner, "paperfield", TOWN))
    assert 'action="/lessons/paperfield/turn/"' in offers(browse(owner), match)
    assert "/lessons/" not in offers(browse(), match)


def test_the_last_lesson_leads_to_any_that_was_skipped_and_then_to_the_campaign(browse, owner):
    first, *rest = lessons_of("arena")
    last = mark_solved(owner, "arena", rest)
    assert f'action="/lessons/arena/{first.slug}/"' in offers(browse(owner), last)
    mark_solved(owner, "arena", [first])
    assert 'action="/campaigns/arena/play/"' in offers(browse(owner), last)
    assert browse(owner).post("/lessons/arena/next/").url == "/lessons/#arena"


@pytest.mark.parametrize("address", ["chess/next/", "chess/flag/", "arena/town/"])
def test_a_lesson_that_does_not_exist_makes_no_guest(browse, address):
    assert browse().post(f"/lessons/{address}").status_code == 404
    assert not User.objects.exists()


def test_a_lesson_that_a_later_release_dropped_still_opens(browse, owner):
    match = start_lesson(owner, "paperfield", TOWN)
    Match.objects.update(about="gone")
    assert browse(owner).get(match.get_absolute_url()).status_code == 200
    assert browse(owner).get("/lessons/").status_code == 200


def test_the_api_lists_starts_and_coaches(api, owner, live_match):
    client = api(owner)
    match = Match.objects.get(code=client.post("/api/v1/lessons/paperfield/town/").json()["id"])
    first = client.get(f"/api/v1/matches/{match.code}/tip/").json()
    assert first["tip"]["action"] in client.get(f"/api/v1/matches/{match.code}/").json()["legal_actions"]
    act(match, first["tip"]["action"])
    perform(Undo(match.pk, owner.pk))
    assert client.get(f"/api/v1/matches/{match.code}/tip/").json() == first | {"seq": 2}
    match.refresh_from_db()
    solve(match)
    assert client.get(f"/api/v1/matches/{match.code}/tip/").json()["tip"] is None
    assert client.get(f"/api/v1/matches/{live_match.code}/tip/").json()["code"] == "not_a_lesson"
    following = [
        {each["game"]: each["next"] for each in c.get("/api/v1/lessons/").json()["results"]} for c in (client, api())
    ]
    assert [each["paperfield"] for each in following] == ["turn", "town"]


def test_lessons_count_nowhere_and_are_listed_nowhere(api, browse, owner, outsider):
    routes = ("players/owner/", "teams/", "account/todo/")
    before = [api(owner).get(f"/api/v1/{route}").json() for route in routes]
    lessons = solve(start_lesson(owner, "paperfield", TOWN)), start_lesson(owner, "arena", lessons_of("arena")[0])
    assert [api(owner).get(f"/api/v1/{route}").json() for route in routes] == before
    assert not (Result.objects.exists() or LedgerEntry.objects.exists())
    for user in (owner, outsider):
        for address in ("/", "/play/", "/teams/", "/players/owner/"):
            page = browse(user).get(address)
            assert page.status_code == 200
            assert not any(mark in page.text for mark in (*(match.code for match in lessons), "The Recruits"))


def test_a_lesson_left_waiting_sends_no_notice_where_another_match_would(owner, settings):
    settings.TURN_WAIT_SECONDS = -1
    owner.devices.create(url="http://127.0.0.1/push", name="Phone")
    start_lesson(owner, "paperfield", TOWN)
    notify_waiting_players()
    assert not Notice.objects.exists()
    Match.objects.update(kind=Match.Kind.POSITION)
    notify_waiting_players()
    assert Notice.objects.exists()
