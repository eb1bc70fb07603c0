"""Who gets a review and when, and what it says of each way that a match can end."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec import to_builtins

from lessons.queries import lessons_of
from lessons.services import start_lesson
from matches import clocks
from matches.jobs import enforce_clocks
from matches.models import Match
from matches.play.commands import Undo
from matches.play.referee import perform
from matches.services.seating import cancel, open_match
from reviews.services import runner
from teams.services.create import create_team
from teams.services.shop import buy
from tests.reviews.support import play_out
from tests.support.matches import act, resign, seen_by_mover, start_match


def address(match, end="review/"):
    return f"/api/v1/matches/{match.code}/{end}"


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_a_whole_match_is_reviewed_from_its_start_to_its_result(api, review_of, owner, opponent, game):
    teams = create_team(owner, "North", game), create_team(opponent, "South", game)
    for team in teams if game == "arena" else ():
        for weapon in ("rifle", "sword"):
            buy(team.owner, team, weapon)
    match = play_out(start_match(*teams, options={"round_limit": 5}).code)

    review = review_of(match)

    chances, totals = review["chances"], review["totals"]
    assert all(0 < chance < 1 for chance in chances[:-1])
    assert chances[-1] == {"blue": 1, "draw": 0.5, "red": 0}[match.winner]
    for before, after, swing in zip(chances[:-1], chances[1:], review["swings"], strict=True):
        assert after - before == pytest.approx(swing["dice"] + swing["decision"], abs=1e-6)
    assert totals["start"] + totals["dice"] + totals["decisions"] == pytest.approx(totals["result"], abs=1e-3)
    frames = {frame["seq"]: frame for frame in api().get(address(match, "frames/")).json()["frames"]}
    for swing in review["swings"]:
        assert swing["dice"] == 0 or any(event.get("rolls") for event in frames[swing["seq"]]["events"])
    assert len({point["index"] for point in review["turning_points"]}) == 3
    for point in review["turning_points"]:
        assert point["position"] == frames[point["seq"]]["position"]
        assert point["played"]["frames"][-1]["position"] == frames[review["swings"][point["index"]]["seq"]]["position"]
        assert point["expert"]["words"]
        assert not any(event.get("rolls") for frame in point["expert"]["frames"] for event in frame["events"])


def test_a_resignation_is_put_down_to_neither_dice_nor_decisions(review_of, resigned):
    review = review_of(resigned)

    assert review["chances"][-1] == 0 < review["chances"][-2]
    assert review["totals"]["ending"] == -review["chances"][-2]
    assert len(review["swings"]) == len(review["chances"]) - 2


def test_a_match_lost_on_time_ends_at_its_result(review_of, marines, zombies):
    match = play_out(start_match(marines, zombies, clock={"kind": "live", "minutes": 5}).code, steps=20)
    Match.objects.filter(pk=match.pk).update(deadline_ms=clocks.now_ms() - 1)
    enforce_clocks()

    assert review_of(match)["chances"][-1] == (match.turn == "red")


def test_an_agreed_draw_ends_at_a_half(api, review_of, live_match, owner, opponent):
    play_out(live_match.code, steps=20)
    api(owner).post(address(live_match, "draw/"), {"answer": "offer"})
    api(opponent).post(address(live_match, "draw/"), {"answer": "accept"})

    assert review_of(live_match)["chances"][-1] == 0.5


def test_a_match_given_up_before_a_move_has_a_review_that_says_so(review_of, live_match, opponent):
    resign(live_match, opponent)

    review = review_of(live_match)

    assert (review["chances"][1:], review["turning_points"]) == ([1], [])
    assert review["verdict"] == "The match ended before anyone had moved."


def test_a_move_that_was_taken_back_is_not_judged(review_of, live_match, owner):
    act(live_match, next(one for one in to_builtins(seen_by_mover(live_match)["legal_actions"]) if "piece" in one))
    perform(Undo(live_match.pk, live_match.seat(live_match.turn).user_id))
    resign(live_match, owner)

    assert review_of(live_match)["swings"] == []


def test_of_a_very_long_match_the_last_rounds_are_reviewed(review_of, live_match, owner, monkeypatch):
    monkeypatch.setattr(runner, "MOST_STEPS", 10)
    resign(play_out(live_match.code, steps=45), owner)

    review = review_of(live_match)

    assert 0 < review["since"] < review["swings"][0]["seq"]
    assert review["swings"][0]["round"] > 1


def test_nothing_of_a_review_can_be_had_until_the_match_is_over(api, browse, worker, live_match, owner):
    page, start = f"/matches/{live_match.code}/", {"seq": 0, "side": "blue", "level": "easy"}

    for user in (owner, None):
        assert api(user).get(address(live_match)).json()["code"] == "not_finished"
        assert browse(user).get(f"{page}review/").status_code == 409
        assert browse(user).post(f"{page}review/play/", start).status_code == 409
        assert f"{page}review/" not in browse(user).get(page).text
    assert api(owner).post(address(live_match, "review/play/"), start).status_code == 409
    worker.tend_reviews()
    assert worker.running is None

    resign(live_match, owner)
    assert f"{page}review/" in browse(owner).get(f"{page}?slots").text


def test_the_record_of_a_live_match_opens_with_no_review_even_if_it_is_made_to_look_over(api, client, live_match):
    record = api().get(address(live_match, "record/")).content
    ended = record.replace(b'"actions":[]', b'"actions":[{"side":"blue","type":"resign"}]')
    assert ended != record

    page = client.post("/matches/open/", {"record": SimpleUploadedFile("match.json", ended)}).text

    assert "Blue resigns" in page
    assert "/review/" not in page


def test_a_challenge_that_was_called_off_has_no_review(api, owner, marines):
    match = open_match(owner, marines)
    assert api(owner).get(address(match)).status_code == 409
    cancel(match)

    assert "called off" in api(owner).get(address(match)).json()["detail"]


def test_asking_for_a_review_writes_nothing(api, client, resigned):
    with CaptureQueriesContext(connection) as queries:
        assert api().get(address(resigned)).status_code == 202
        assert client.get(f"/matches/{resigned.code}/review/").status_code == 200

    assert not [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_a_teams_name_stays_text_on_the_page(client, owner, opponent):
    match = start_match(create_team(owner, "<b>x</b>", "arena"), create_team(opponent, "東京ゾンビ", "arena"))
    resign(match, owner)

    page = client.get(f"/matches/{match.code}/review/").text

    assert "<b>x</b>" not in page
    assert "&lt;b&gt;x&lt;/b&gt;" in page


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_the_small_boards_and_teams_of_lessons_can_be_reviewed(review_of, owner, game):
    for lesson in lessons_of(game):
        match = play_out(start_lesson(owner, game, lesson).code, steps=6)
        if match.turn:
            resign(match, owner)

        assert review_of(match, owner)["turning_points"]
