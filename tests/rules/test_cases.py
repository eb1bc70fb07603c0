"""Records written apart from these rules, each with part of its final position or the action that is refused."""

import json
from pathlib import Path

import msgspec
import pytest

from games.rules.errors import Illegal
from games.rules.record import Replay, read_record

CASES = [case for file in sorted(Path(__file__).parent.glob("*/cases.json")) for case in json.loads(file.read_bytes())]


def part_of(position, wanted):
    return {key: part_of(position[key], inner) for key, inner in wanted.items()} if type(wanted) is dict else position


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_sample_record_plays_as_written(case):
    replay = Replay(read_record(msgspec.json.encode(case["record"])))
    if "refused" in case:
        with pytest.raises(Illegal, match=f"^action {case['refused']}: "):
            replay.final_state()
    else:
        position = json.loads(msgspec.json.encode(replay.game.view(replay.final_state())))
        assert part_of(position, case["expect"]) == case["expect"]
