import asyncio
import json

from matches.broadcast import Update
from matches.live import rooms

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
