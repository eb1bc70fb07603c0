"""A busy evening: many matches at a human pace, with spectators, and every page doing what a page does."""

import asyncio
import gc
from random import Random
from statistics import median, quantiles

from websockets.asyncio.client import ClientConnection

from benchmarks.client import Table
from benchmarks.measures import paced
from benchmarks.ours import Browsers

MATCHES, SPECTATORS = 200, 1000
THINKING_SECONDS = (1, 3)
# As in static/js/match/connection.js.
HEARTBEAT_SECONDS = 8
# Long enough for every socket to have its login checked again.
SECONDS = 35


async def measure(server: Browsers) -> dict[str, float]:
    """The time from a move to the opponent seeing it, against the same in a match that has the server to itself."""
    alone = await paced(server) + await paced(server)
    seatings = await server.new_matches(MATCHES)
    tables = [await server.sit_at(seating) for seating in seatings]
    listeners = [await server.own_socket(seating, player) for seating in seatings for player in (0, 1)]
    listeners += [await server.watch(seatings[number % MATCHES]) for number in range(SPECTATORS)]
    sockets = listeners + [socket for table in tables for socket in table.sockets]
    random = Random(0)
    chores = [asyncio.create_task(_keep_pinging(socket, random)) for socket in sockets]
    chores += [asyncio.create_task(_keep_reading(socket)) for socket in listeners]
    # The client's own collector would stop it for longer than a move takes.
    gc.disable()
    try:
        played = await asyncio.gather(*(_play(table, random) for table in tables))
    finally:
        gc.enable()
    if any(chore.done() for chore in chores):
        raise RuntimeError("The server closed a socket of the full house.")
    for chore in chores:
        chore.cancel()
    await asyncio.gather(*(socket.close() for socket in sockets))
    times = [took for match in played for took in match]
    slow = quantiles(times, n=100)[98]
    return {
        "one_match_median_ms": median(alone) * 1000,
        "full_house_median_ms": median(times) * 1000,
        "full_house_p99_ms": slow * 1000,
        "full_house_p99_vs_one_match": slow / median(alone),
    }


async def _play(table: Table, random: Random) -> list[float]:
    clock = asyncio.get_running_loop().time
    until = clock() + SECONDS
    times = await table.play(1, random.uniform(0, max(THINKING_SECONDS)))
    while clock() < until and not table.over:
        times += await table.play(1, random.uniform(*THINKING_SECONDS))
    return times


async def _keep_pinging(socket: ClientConnection, random: Random) -> None:
    await asyncio.sleep(random.uniform(0, HEARTBEAT_SECONDS))
    while True:
        await socket.send('{"type":"ping"}')
        await asyncio.sleep(HEARTBEAT_SECONDS)


async def _keep_reading(socket: ClientConnection) -> None:
    while True:
        await socket.recv(decode=False)
