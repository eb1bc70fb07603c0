"""Each measure alternates between the things it compares, so that a busy moment falls on all of them."""

import asyncio
import json
import time
from collections.abc import Mapping
from statistics import median

from benchmarks.client import Server, close_all
from benchmarks.ours import Paperworlds
from tests.support.site import Site

MATCHES, WARMING_MATCHES = 50, 12
MOVES_EACH = 100
HUMAN_PAUSE = 0.2
PACED_MOVES = 15
LATENCY_MOVES = 25
FEW_IDLE, MANY_IDLE = 100, 2000


async def throughput(servers: Mapping[str, Server], rounds: int) -> dict[str, list[float]]:
    """Moves a second in each round, after one that warms up."""
    rates: dict[str, list[float]] = {name: [] for name in servers}
    for server in servers.values():
        await server.prepare(WARMING_MATCHES + rounds * MATCHES)
    for number in range(rounds + 1):
        for name, server in servers.items():
            tables = await server.tables(MATCHES if number else WARMING_MATCHES)
            began = time.perf_counter()
            played = await asyncio.gather(*(table.play(MOVES_EACH) for table in tables))
            rates[name].append(sum(map(len, played)) / (time.perf_counter() - began))
            await close_all(tables)
    return {name: found[1:] for name, found in rates.items()}


async def latency(servers: Mapping[str, Server], rounds: int) -> dict[str, float]:
    """The median milliseconds from a move to the opponent seeing it."""
    times: dict[str, list[float]] = {name: [] for name in servers}
    # Beforehand, because the peer closes a socket that is left waiting for long.
    for server in servers.values():
        await server.prepare(rounds)
    for _ in range(rounds):
        tables = {name: (await server.tables(1))[0] for name, server in servers.items()}
        for _ in range(LATENCY_MOVES):
            for name, table in tables.items():
                times[name] += await table.play(1, HUMAN_PAUSE / len(tables))
        await close_all(list(tables.values()))
    return {name: median(found) * 1000 for name, found in times.items()}


async def idle_sockets(server: Paperworlds, rounds: int) -> dict[str, float]:
    """Run it on a new server, whose memory has not already grown."""
    matches = await server.new_matches(FEW_IDLE)
    idle = [await server.connect(match, 0) for match in matches]
    times: dict[int, list[float]] = {FEW_IDLE: [], MANY_IDLE: []}
    memory = []
    for _ in range(rounds):
        for count in (FEW_IDLE, MANY_IDLE):
            await asyncio.gather(*(socket.close() for socket in idle[count:]))
            idle[count:] = [await server.connect(matches[n % FEW_IDLE], n % 2) for n in range(len(idle), count)]
            await asyncio.sleep(1)
            times[count] += await paced(server)
            memory.append(server.memory_mb())
    await asyncio.gather(*(socket.close() for socket in idle))
    return {
        "latency_2000_vs_100_idle": median(times[MANY_IDLE]) / median(times[FEW_IDLE]),
        "mb_per_1000_sockets": (max(memory) - memory[0]) / (MANY_IDLE - FEW_IDLE) * 1000,
    }


async def long_match(server: Paperworlds, matches: int = 20) -> float:
    """Moves 996 to 1,005 of some matches, against moves 6 to 15 of others."""
    old, young = await server.tables(matches, endless=True), await server.tables(matches, endless=True)
    await asyncio.gather(*(table.play(995) for table in old), *(table.play(5) for table in young))
    late, early = [], []
    for _ in range(10):
        for veteran, novice in zip(old, young, strict=True):
            late += await veteran.play(1)
            early += await novice.play(1)
    await close_all([*old, *young])
    return median(late) / median(early)


async def beside_the_lab(server: Paperworlds, rounds: int) -> float:
    """Latency while the balance lab plays its games, against latency while it is idle."""
    admin, busy, idle = server.site.admin(), [], []
    for _ in range(rounds):
        idle += await paced(server)
        run = f"workbench/runs/{admin.post('workbench/runs/', {'game': 'arena', 'games': 1000})['id']}/"
        while not admin.get(run)["played"]:
            await asyncio.sleep(0.5)
        busy += await paced(server)
        if admin.post(f"{run}cancel/")["status"] != "cancelled":
            raise RuntimeError("The lab finished before the measure did.")
        await asyncio.sleep(3)
    return median(busy) / median(idle)


def pages(site: Site) -> dict[str, dict[str, list[float]]]:
    """Queries and milliseconds for each page, on a new site and then with ten times its data."""
    site.run("migrate")
    return json.loads(site.shell("from benchmarks.crowded_site import report; report()"))


async def paced(server: Server) -> list[float]:
    """The seconds that each move of one short match took to reach the opponent."""
    tables = await server.tables(1)
    times = await tables[0].play(PACED_MOVES, HUMAN_PAUSE)
    await close_all(tables)
    return times
