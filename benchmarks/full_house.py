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
# Each is as long as the server trusts a login, so that its checks fall evenly over the time that is measured.
ARRIVING_SECONDS = PLAYING_SECONDS = 30


async def measure(server: Browsers) -> dict[str, float]:
    """The time from a move to the opponent seeing it, against the same in a match that has the server to itself."""
    alone = await paced(server) + await paced(server)
    tables: list[Table] = []
    listeners: list[ClientConnection] = []
    for seating in await server.new_matches(MATCHES):
        next_arrival = asyncio.create_task(asyncio.sleep(ARRIVING_SECONDS / MATCHES))
        tables.append(await server.sit_at(seating))
        listeners += [await server.own_socket(seating, player) for player in (0, 1)]
        listeners += [await server.watch(seating) for _ in range(SPECTATORS // MATCHES)]
        await next_arrival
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
    until = clock() + PLAYING_SECONDS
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
