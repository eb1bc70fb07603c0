"""How the computer's thinking is shared between matches."""

import asyncio

from matches.computer.turns import Question
from matches.live import computers
from tests.support.thinking import think

MORE_THAN_A_POOL = 5


def test_busy_experts_keep_no_other_level_waiting_and_give_way_to_it(monkeypatch, tmp_path):
    released, players = tmp_path / "released", computers.Computers()
    monkeypatch.setattr(computers, "think", think)

    def ask(level):
        return players.answer(Question(0, True, level, (level, released)))

    async def niceness():
        experts = asyncio.gather(*(ask("expert") for _ in range(MORE_THAN_A_POOL)))
        await asyncio.sleep(0)
        try:
            easy = await asyncio.wait_for(ask("easy"), 60)
        finally:
            released.touch()
        return easy, min(await experts)

    try:
        easy, expert = asyncio.run(niceness())
    finally:
        players.stop()
    assert expert > easy
