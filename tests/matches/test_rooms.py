import asyncio
import json

from msgspec.structs import replace

from matches.broadcast import Position, Update
from matches.live import advice, rooms

BLUE = 1
MOVES = 5 * rooms.MOST_UNSENT


def update(revision, whole=False):
    return Update(1, revision, json.dumps({"revision": revision}), whole=whole, turn="blue", blue_user=BLUE)


def viewer(user, seen, willing):
    async def send(message):
        await willing.wait()
        if (sent := json.loads(message["text"]))["type"] == "state":
            seen.append(sent["revision"])

    return rooms.Viewer(user, send, wants_presence=False)


def test_a_spectator_who_stops_reading_delays_no_player_and_catches_up_later(monkeypatch):
    monkeypatch.setattr(rooms, "whole_update", lambda match: update(MOVES, whole=True))
    player, spectator = [], []

    async def watch():
        always, later, room = asyncio.Event(), asyncio.Event(), rooms.Room(1)
        always.set()
        room.viewers |= {viewer(BLUE, player, always), viewer(None, spectator, later)}
        for revision in range(MOVES + 1):
            room.push(update(revision, whole=not revision))
            await asyncio.sleep(0)
            assert player[-1] == revision
        later.set()
        async with asyncio.timeout(60):
            while MOVES not in spectator:
                # What the worker's sweep sends.
                room.push(Update(1, MOVES))
                await asyncio.sleep(0.01)

    asyncio.run(watch())
    assert spectator == [*range(rooms.MOST_UNSENT + 1), MOVES]


def at_step(seq, revision):
    return replace(update(revision, whole=True), position=Position("code", seq, ""))


def advice_heard(monkeypatch, advise, rounds):
    """Pushes each round of updates at once, and waits for the advice on its last before the next round."""
    monkeypatch.setattr(advice, "advice_at", advise)

    async def listen():
        heard, room = asyncio.Queue(), rooms.Room(1)

        async def send(message):
            if (sent := json.loads(message["text"]))["type"] == "advice":
                heard.put_nowait((sent["seq"], sent["changes"]))

        room.viewers.add(rooms.Viewer(BLUE, send, wants_presence=False, wants_advice=True))
        found = []
        for updates in rounds:
            for each in updates:
                room.push(each)
                await asyncio.sleep(0)
            found.append(await asyncio.wait_for(heard.get(), 60))
        return found

    return asyncio.run(listen())


def test_advice_is_sent_once_for_a_step_and_not_for_a_step_that_has_passed(monkeypatch):
    rounds = [[at_step(0, 0), at_step(1, 1)], [at_step(1, 2), at_step(2, 3)]]
    heard = advice_heard(monkeypatch, lambda position: {"same": [1], "step": position.seq}, rounds)
    assert heard == [(1, [[[], {"same": [1], "step": 1}]]), (2, [[["step"], 2]])]


def test_an_object_that_loses_a_key_is_sent_whole():
    old, new = {"a": {"x": 1, "y": 2}, "b": {"x": 1}}, {"a": {"x": 1}, "b": {"x": None}}
    assert list(advice.changes(old, new)) == [(("a",), {"x": 1}), (("b", "x"), None)]
