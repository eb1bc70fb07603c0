"""Matches against the computer that start from a given setup and position."""

from datetime import timedelta
from random import Random

import msgspec
import pytest
from django.utils import timezone

from accounts.models import User
from core.refusals import Refusal
from games.rules.errors import RuleError
from games.rules.record import Opening
from matches.access import find_match
from matches.models import Match
from matches.play import finish
from matches.play.commands import Act, Undo
from matches.play.referee import perform
from matches.queries import lists
from matches.services.quick_play import rematch
from matches.services.set_positions import SetPosition, play_on_from, start_from
from paperworlds.queries.todo.in_matches import match_items
from paperworlds.services.idle_guests import purge_idle_guests
from teams.models import Team
from teams.queries.audit import faults
from teams.services.create import create_team
from tests.support.matches import resign, seen_by_mover, start_match


def play_at_random(match, steps):
    random = Random(1)
    for _ in range(steps):
        state, match = seen_by_mover(match), find_match(match.code)
        game, user = match.rulebook.open(match.setup.data), match.seat(match.turn).user_id
        legal = msgspec.to_builtins(game.legal_actions(game.load(match.state)))
        ends = [action for action in legal if action["type"] == "end"]
        if state["can_undo"] and user and random.random() < 0.3:
            perform(Undo(match.pk, user))
        else:
            perform(Act(match.pk, user, match.seq, random.choice(ends if ends and random.random() < 0.2 else legal)))


def finished(owner, opponent, game):
    match = start_match(create_team(owner, "North", game), create_team(opponent, "South", game))
    play_at_random(match, 40)
    resign(match, owner)
    return find_match(match.code)


def of_kind(user, kind, **more):
    teams = {"blue": "Learners", "red": "Dummies"}
    return start_from(user, SetPosition(game="arena", setup={}, kind=kind, teams=teams, home="/back/", **more))


def frames_of(api, match):
    return api().get(f"/api/v1/matches/{match.code}/frames/").json()


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_a_match_played_on_starts_at_that_frame_and_its_record_replays_with_its_proof(api, owner, opponent, game):
    match = finished(owner, opponent, game)
    # The second time round, it is played on from a match that was itself played on.
    for _ in range(2):
        frame = frames_of(api, match)["frames"][-5]
        match = play_on_from(owner, match, frame["seq"], "red", "easy")
        assert frames_of(api, match)["frames"][0]["position"] == frame["position"]
        play_at_random(match, 30)
        resign(match, owner)
        match, stored = find_match(match.code), frames_of(api, match)

        record = api().get(f"/api/v1/matches/{match.code}/record/").content
        opened = api().post("/api/v1/records/frames/", record, content_type="application/json").json()

        assert [frame["position"] for frame in opened["frames"]] == [frame["position"] for frame in stored["frames"]]
        assert (opened["rolls"], opened["proof"]["secret"]) == (stored["rolls"], match.secret)
    assert (match.staked, match.result, list(faults())) == (False, None, [])
    assert [team.name for team in owner.teams.all()] == ["North"]


def test_nobody_plays_on_from_a_live_match_or_from_the_end(owner, opponent):
    live = start_match(create_team(owner, "East", "arena"), create_team(opponent, "West", "arena"))
    over = finished(owner, opponent, "arena")
    for match, seq, code in [(live, 0, "not_finished"), (over, over.seq, "game_over"), (over, 999, "no_such_step")]:
        with pytest.raises(Refusal) as refusal:
            play_on_from(owner, match, seq, "blue", "easy")
        assert refusal.value.code == code
    assert Match.objects.count() == 2


@pytest.mark.parametrize(
    ("opening", "fault"),
    [(Opening([6], []), "opening has dice left over"), (Opening([], [{"side": "red", "type": "end"}]), "the opening:")],
)
def test_an_opening_that_the_rules_do_not_allow_is_refused(owner, opening, fault):
    with pytest.raises(RuleError, match=fault):
        of_kind(owner, Match.Kind.POSITION, opening=opening)
    assert not Team.objects.exists()


@pytest.mark.parametrize(("kind", "listed"), [("lesson", 0), ("campaign", 1), ("position", 1)])
def test_only_a_lesson_is_kept_out_of_the_lobby_and_the_to_do_list(owner, kind, listed):
    match = of_kind(owner, kind)
    assert (lists.under_way(owner).count(), len(list(match_items(owner)))) == (listed, listed)
    resign(match, owner)
    assert lists.recently_over(owner).count() == listed


def test_a_rematch_starts_from_the_same_position_on_the_same_side(owner):
    match = of_kind(owner, Match.Kind.POSITION, side="red", opening=Opening([], [{"side": "blue", "type": "end"}]))
    start = match.state
    resign(match, owner)
    again = rematch(owner, match)
    assert (again.state, again.kind, again.home, again.seat("red").user) == (start, "position", "/back/", owner)
    assert again.secret != match.secret


def test_a_bout_tells_its_app_when_it_is_over_and_has_no_rematch(owner, monkeypatch):
    told = []
    monkeypatch.setattr(finish, "_follow_ups", lambda: {"campaign": lambda match: told.append(match.winner)})
    match = of_kind(owner, Match.Kind.CAMPAIGN)
    resign(match, owner)
    assert told == ["red"]
    with pytest.raises(Refusal, match="campaign's ladder"):
        rematch(owner, match)


def test_an_idle_guest_goes_with_their_stand_in_teams(db):
    guest = User.objects.create_user("Guest 1", is_guest=True, date_joined=timezone.now() - timedelta(days=40))
    of_kind(guest, Match.Kind.LESSON)
    purge_idle_guests()
    assert (User.objects.count(), Match.objects.count(), Team.objects.count()) == (0, 0, 0)
