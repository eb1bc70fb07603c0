import json
from random import Random

import msgspec
import pytest

from accounts.services.guests import absorb
from games.rules.record import Replay, read_record
from games.rules.registry import GAMES
from matches.access import find_match
from matches.computer.turns import play_here
from matches.models import LogEntry
from matches.play import referee
from matches.play.commands import Act, Resign, Undo
from matches.queries.records import record_of
from matches.queries.team_games import career_totals
from matches.services.quick_play import computer_team, play_computer, ready_kit_team
from matches.services.seating import arrange_match, ready
from teams.models import Result, Team
from teams.queries.audit import faults
from teams.services.create import create_team
from teams.services.ledger import lock_teams
from tests.support.matches import act, resign, seen_by_mover, start_match

END = {"type": "end"}


@pytest.fixture
def call(api, live_match):
    return lambda user, route, **body: api(user).post(f"/api/v1/matches/{live_match.code}/{route}/", body)


@pytest.fixture
def moving(live_match):
    """Both sides have deployed, and Blue is to move."""
    act(live_match, END)
    act(live_match, END)
    return live_match


def a_move(match):
    return next(action for action in seen_by_mover(match)["legal_actions"] if action.__struct_config__.tag == "move")


def move(match):
    action = a_move(match)
    act(match, {"type": "move", "piece": action.piece, "to": list(action.to)})


@pytest.mark.parametrize(
    ("who", "body", "status", "code"),
    [
        ("owner", {"seq": 3, "action": END}, 409, "stale"),
        ("opponent", {"seq": 0, "action": END}, 400, "not_your_turn"),
        ("opponent", {"seq": 0, "action": {"side": "blue", "type": "end"}}, 403, "not_your_side"),
        ("outsider", {"seq": 0, "action": END}, 403, "not_a_player"),
        ("owner", {"seq": 0, "action": {"type": "place", "piece": "b1", "to": [20, 0]}}, 400, "illegal"),
        ("owner", {"seq": 0, "action": {"type": "fly"}}, 400, "malformed"),
        ("owner", {"seq": 0, "action": {"type": "draw"}}, 400, "illegal"),
        ("owner", {"action": END}, 400, "invalid"),
    ],
)
def test_a_bad_action_is_told_why_and_changes_nothing(request, call, live_match, who, body, status, code):
    response = call(request.getfixturevalue(who), "actions", **body)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["detail"].endswith(".")
    assert live_match.log.count() == 1


def test_a_repeated_action_plays_once(call, owner, live_match):
    assert [call(owner, "actions", seq=0, action=END).status_code for _ in range(2)] == [200, 409]
    assert live_match.log.count() == 2


def test_undo_steps_back_through_this_phase_only(call, moving, owner, opponent, api):
    positions = []
    for _ in range(2):
        positions.append(api().get(f"/api/v1/matches/{moving.code}/").json()["position"])
        move(moving)
    assert call(opponent, "undo").json()["code"] == "nothing_to_undo"
    assert call(owner, "undo", seq=0).status_code == 409
    assert [call(owner, "undo").json()["position"] for _ in range(2)] == positions[::-1]
    assert call(owner, "undo").json()["code"] == "nothing_to_undo"
    log = api().get(f"/api/v1/matches/{moving.code}/log/").json()["results"]
    assert [step["seq"] for step in log if step["undone"]] == [3, 4]
    assert len(api().get(f"/api/v1/matches/{moving.code}/record/").json()["actions"]) == 2


def test_undo_never_passes_a_die(api, owner, opponent):
    match = start_match(create_team(owner, "A", "paperfield"), create_team(opponent, "B", "paperfield"))
    for action in (END, END, {"type": "roll", "die": "movement"}):
        act(match, action)
    response = api(match.seat(match.turn).user).post(f"/api/v1/matches/{match.code}/undo/")
    assert response.json()["code"] == "nothing_to_undo"


def test_resigning_settles_once(call, owner, opponent):
    result = call(owner, "resign").json()["result"]
    assert result["money"] == {"blue": {"change": -250, "balance": 100}, "red": {"change": 350, "balance": 700}}
    assert call(opponent, "resign").json()["code"] == "game_over"
    assert Result.objects.get().winner == "red"
    assert list(faults()) == []


def test_a_draw_needs_both_players_and_moves_no_money(call, owner, opponent):
    assert call(opponent, "draw", answer="accept").json()["code"] == "no_draw_offer"
    assert call(owner, "draw", answer="offer").json()["draw_offer"] == "blue"
    assert call(owner, "draw", answer="accept").json()["code"] == "no_draw_offer"
    result = call(opponent, "draw", answer="accept").json()["result"]
    assert (result["winner"], result["money"]["blue"]["change"]) == ("draw", 0)


def test_an_offer_ends_when_it_is_declined_or_played_past(call, owner, opponent):
    call(opponent, "draw", answer="offer")
    assert call(owner, "draw", answer="decline").json()["draw_offer"] is None
    call(opponent, "draw", answer="offer")
    assert call(owner, "actions", seq=0, action=END).json()["draw_offer"] is None


def test_the_secret_is_shown_only_after_the_end(api, moving, owner):
    def everything():
        routes = ("", "record/", "frames/", "log/", "advice/")
        return [moving.secret in api(owner).get(f"/api/v1/matches/{moving.code}/{r}").content.decode() for r in routes]

    assert not any(everything())
    resign(moving, owner)
    assert everything() == [True, True, True, False, False]


@pytest.mark.parametrize("game", GAMES)
def test_a_record_replays_to_the_final_position_with_its_proof(api, owner, opponent, game):
    teams = [ready_kit_team(user, game, user.username) for user in (owner, opponent)]
    match, random = start_match(*teams, options={"round_limit": 3}, seed="heads"), Random(4)
    clients, route = {"blue": api(owner), "red": api(opponent)}, f"/api/v1/matches/{match.code}/"
    seen = api().get(route).json()
    while turn := seen["turn"]:
        seen = seen if turn in seen["you"] else clients[turn].get(route).json()
        if seen["can_undo"] and random.random() < 0.2:
            seen = clients[turn].post(f"{route}undo/").json()
            continue
        kind = random.choice(sorted({action["type"] for action in seen["legal_actions"]}))
        action = random.choice([action for action in seen["legal_actions"] if action["type"] == kind])
        seen = clients[turn].post(f"{route}actions/", {"seq": seen["seq"], "action": action}).json()
    downloaded = api().get(f"{route}record/").content
    record = read_record(downloaded)
    assert (record.proof.commitment, record.proof.seeds) == (seen["commitment"], ("heads", ""))
    opened = api().post("/api/v1/records/frames/", downloaded, content_type="application/json").json()
    assert opened["frames"][-1]["position"] == seen["position"]
    assert api().get(f"{route}frames/?since={seen['seq']}").json()["frames"][0]["position"] == seen["position"]


@pytest.mark.django_db
@pytest.mark.parametrize("game", GAMES)
def test_two_computers_play_a_whole_match_for_stakes(api, game):
    blue, red = computer_team(game, "easy"), computer_team(game, "easy")
    match = arrange_match(blue, red, staked=True)
    play_here(match)
    seen = api().get(f"/api/v1/matches/{match.code}/").json()
    record = read_record(api().get(f"/api/v1/matches/{match.code}/record/").content)
    assert Replay(record).final_state().outcome.winner == seen["winner"] == Result.objects.get().winner
    assert sum(die["rolled"] for side in seen["result"]["rolls"].values() for die in side) == len(record.dice) > 0
    kills = sum(piece["kills"] for piece in seen["result"]["tally"] if piece["side"] == "blue")
    assert sum(row["kills"] for row in career_totals(blue)) == kills
    assert list(faults()) == []


def test_two_computers_draw_a_game_that_would_never_end(db, monkeypatch):
    monkeypatch.setattr("matches.computer.process.MOST_ROUNDS", 1)
    blue, red = computer_team("arena", "easy"), computer_team("arena", "easy")
    match = arrange_match(blue, red, staked=True, options={"round_limit": None})
    play_here(match)
    match.refresh_from_db()
    assert (match.winner, Replay(record_of(match)).final_state().round) == ("draw", 2)


def test_the_computer_declines_a_draw(api, owner, marines):
    match = ready(owner, play_computer(owner, marines, "easy"))
    assert api(owner).post(f"/api/v1/matches/{match.code}/draw/", {"answer": "offer"}).json()["code"] == "draw_declined"


@pytest.mark.parametrize("fault", ["state", "log", "settlement"])
def test_one_bad_match_fails_no_other_in_its_transaction(monkeypatch, owner, marines, zombies, fault):
    good, bad, also_good = (start_match(marines, zombies, staked=staked) for staked in (False, True, False))
    if fault == "state":
        type(bad).objects.filter(pk=bad.pk).update(state="{")
    elif fault == "log":
        LogEntry.objects.create(match=bad, seq=1, at_ms=0)
    else:
        monkeypatch.setattr("teams.services.results.add_to_records", lambda *_: 1 / 0)
    commands = [Act(good.pk, owner.pk, 0, END), Resign(bad.pk, owner.pk), Act(also_good.pk, owner.pk, 0, END)]
    assert [answer and answer.status for answer in referee.perform_together(commands)] == [None, 503, None]
    assert [find_match(match.code).seq for match in (good, bad, also_good)] == [1, 0, 1]
    assert (Result.objects.count(), list(faults())) == (0, [])


def test_an_undo_keeps_the_moves_that_share_its_transaction(moving, owner):
    legal = seen_by_mover(moving)["legal_actions"]
    moves = [msgspec.to_builtins(next(move for move in legal if move.piece == piece)) for piece in ("b1", "b2")]
    commands = [Act(moving.pk, owner.pk, seq, move) for seq, move in enumerate(moves, start=moving.seq)]
    assert not any(referee.perform_together([*commands, Undo(moving.pk, owner.pk)]))
    moving.refresh_from_db()
    replay = Replay(record_of(moving))
    assert seen_by_mover(moving)["position"]["pieces"]["b1"]["at"] == tuple(moves[0]["to"])
    assert replay.game.dump(replay.final_state()) == moving.state


def test_matches_that_end_together_lock_their_teams_together(monkeypatch, owner, opponent, marines, zombies):
    later = [create_team(user, "Later", "arena") for user in (owner, opponent)]
    matches = [start_match(*later), start_match(marines, zombies)]
    locked = []

    def watch(ids):
        teams = lock_teams(ids)
        locked.extend(pk for pk in teams if pk not in locked)
        return teams

    monkeypatch.setattr("matches.play.finish.lock_teams", watch)
    assert not any(referee.perform_together([Resign(match.pk, owner.pk) for match in matches]))
    assert locked == sorted(team.pk for team in (marines, zombies, *later))
    assert (Result.objects.count(), list(faults())) == (2, [])


def test_a_match_whose_players_became_one_account_ends_as_a_friendly(live_match, owner, opponent, marines, zombies):
    absorb(opponent, owner)
    resign(live_match, owner)
    assert (live_match.status, live_match.staked, Result.objects.count()) == ("finished", False, 0)
    assert list(Team.objects.values_list("money", "at_stake")) == [(350, False), (350, False)]


def test_many_moves_take_no_more_queries_than_one(django_assert_max_num_queries, owner, marines, zombies):
    matches = [start_match(marines, zombies, staked=False) for _ in range(10)]
    for match in matches:
        seen_by_mover(match)
    with django_assert_max_num_queries(5):
        assert not any(referee.perform_together([Act(match.pk, owner.pk, 0, END) for match in matches]))


def test_a_broken_record_is_refused_with_its_reason(api, moving):
    record = api().get(f"/api/v1/matches/{moving.code}/record/").json()
    record["actions"].append({"side": "red", "type": "end"})
    for body, reason in ((json.dumps(record), "action 3:"), ("[" * 100_000, "nested"), ("x" * 2_200_000, "2 MB")):
        response = api().post("/api/v1/records/frames/", body, content_type="application/json")
        assert (response.status_code, reason in response.json()["detail"]) == (400, True)
