import json
from pathlib import Path

import msgspec
import pytest

from games.rules.errors import Illegal
from games.rules.record import Replay, read_record

pytestmark = pytest.mark.no_database

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def cases(outcome):
    return pytest.mark.parametrize("case", [pytest.param(case, id=case["name"]) for case in CASES if outcome in case])


def final_position(case):
    replay = Replay(read_record(json.dumps(case["record"]).encode()))
    return json.loads(msgspec.json.encode(replay.game.view(replay.final_state())))


def cut_to(expected, actual):
    return {key: cut_to(expected[key], actual[key]) for key in expected} if isinstance(expected, dict) else actual


@cases("expect")
def test_a_record_replays_to_its_position(case):
    assert cut_to(case["expect"], final_position(case)) == case["expect"]


@cases("refused")
def test_a_record_stops_at_its_illegal_action(case):
    with pytest.raises(Illegal, match=f"^action {case['refused']}: "):
        final_position(case)
