"""Replays of any length."""

import json
from random import Random

import msgspec
import pytest

from games.rules.protocol import Game
from matches.access import find_match
from matches.play.commands import Undo
from matches.play.referee import perform
from matches.queries import frames, records
from teams.services.create import create_team
from tests.support.matches import act, seen_by_mover, start_match


@pytest.fixture
def played(request, owner, opponent):
    """Several rounds at random, with moves taken back."""
    game = getattr(request, "param", "arena")
    match = start_match(create_team(owner, "North", game), create_team(opponent, "South", game))
    random = Random(1)
    while (state := seen_by_mover(match))["position"]["round"] < 5:
        legal = msgspec.to_builtins(state["legal_actions"])
        ends = [action for action in legal if action["type"] == "end"]
        if state["can_undo"] and random.random() < 0.3:
            perform(Undo(match.pk, match.seat(match.turn).user_id))
        else:
            act(match, random.choice(ends if ends and random.random() < 0.4 else legal))
    return find_match(match.code)


def open_record(api, record, query=""):
    return api().post(f"/api/v1/records/frames/{query}", record, content_type="application/json")


def record_of(api, match):
    return api().get(f"/api/v1/matches/{match.code}/record/").content


def unnumbered(steps):
    return [frame | {"seq": None} for frame in steps]


@pytest.mark.parametrize("played", ["arena", "paperfield"], indirect=True)
def test_frames_from_any_step_agree_with_a_replay_of_the_whole_record(api, played):
    whole = open_record(api, record_of(api, played)).json()
    route = f"/api/v1/matches/{played.code}/frames/"
    seqs = [frame["seq"] for frame in api().get(route).json()["frames"]]
    for since in range(played.seq + 2):
        answer = api().get(f"{route}?since={since}").json()
        first = max(index for index, seq in enumerate(seqs) if seq <= since)
        assert unnumbered(answer["frames"]) == unnumbered(whole["frames"][first:])
    assert answer | {"frames": None} == whole | {"frames": None}


def test_the_latest_frame_replays_nothing_from_earlier_rounds(played, monkeypatch):
    applied, apply = [], Game.apply
    monkeypatch.setattr(Game, "apply", lambda *arguments: applied.append(1) or apply(*arguments))
    records.frames_of(played, played.seq)
    assert applied == []
    records.frames_of(played, 0)
    assert len(applied) > 8


def test_a_long_replay_comes_in_pages_that_add_up_to_the_whole(api, played, monkeypatch):
    record, route = record_of(api, played), f"/api/v1/matches/{played.code}/frames/"
    asks = (lambda query: open_record(api, record, query).json(), lambda query: api().get(route + query).json())
    wholes = [ask("") for ask in asks]
    monkeypatch.setattr(frames, "PAGE_BYTES", 10_000)
    monkeypatch.setattr("matches.queries.replay_process.IN_THREAD_SECONDS", 60)
    for ask, whole in zip(asks, wholes, strict=True):
        pages = [ask("")]
        while "next" in pages[-1]:
            pages.append(ask(f"?since={pages[-1]['next']}"))
        assert len(pages) > 2
        assert [frame for page in pages for frame in page["frames"]] == whole["frames"]


def test_a_long_record_is_replayed_in_another_process_with_the_same_answers(api, played, monkeypatch):
    record = record_of(api, played)
    faulty = json.dumps(json.loads(record) | {"actions": [{"side": "red", "type": "end"}]})
    here = [open_record(api, body) for body in (record, faulty)]
    monkeypatch.setattr(records, "LONG_RECORD", 0)
    monkeypatch.setattr(Game, "apply", None)
    there = [open_record(api, body) for body in (record, faulty)]
    assert [answer.status_code for answer in there] == [200, 400]
    assert [answer.json() for answer in there] == [answer.json() for answer in here]
