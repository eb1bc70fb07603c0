"""The parts of the benchmark. Each can run alone, starts only the servers that it needs, and returns its figures."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import full_house, heavy_requests, measures, theirs
from benchmarks.client import Server, close_all
from benchmarks.ours import Browsers, Paperworlds
from tests.support.services import Postgres, Redis
from tests.support.site import Site

Figures = dict[str, Any]

# Each ratio's name, with the servers above and below the line.
THROUGHPUT_RATIOS = {
    "browser_throughput_vs_peer_on_postgresql": ("browsers_workers", "peer"),
    "throughput_vs_peer_on_postgresql": ("paperworlds_workers", "peer"),
    "browser_throughput_vs_peer": ("browsers", "peer"),
    "throughput_vs_peer": ("paperworlds", "peer"),
    "browser_throughput_vs_peer_in_memory": ("browsers", "peer_in_memory"),
    "throughput_vs_peer_in_memory": ("paperworlds", "peer_in_memory"),
}


class Bench(ExitStack):
    """One section's settings and servers. Leaving it stops them."""

    def __init__(self, rounds: int, workers: int) -> None:
        super().__init__()
        self.rounds, self.workers = rounds, workers

    def new_site(self, *arguments: str, database_url: str = "", redis_url: str = "") -> Site:
        folder = Path(self.enter_context(TemporaryDirectory(prefix="paperworlds-bench-")))
        return Site(folder, *arguments, as_shipped=True, DATABASE_URL=database_url, REDIS_URL=redis_url)

    def serve(self, *arguments: str, **urls: str) -> Site:
        return self.enter_context(self.new_site(*arguments, **urls))


async def beside_the_peer(bench: Bench) -> Figures:
    theirs.install()
    database, site = bench.enter_context(Postgres()), bench.serve()
    ours = Paperworlds(site)
    size = await _usual_state_bytes(ours)
    servers: dict[str, Server] = {
        "paperworlds": ours,
        "browsers": Browsers(site),
        "peer": bench.enter_context(theirs.running(size, database.url)),
        "peer_in_memory": bench.enter_context(theirs.running(size, "")),
    }
    if bench.workers:
        redis = bench.enter_context(Redis())
        site = bench.serve("--workers", str(bench.workers), database_url=database.url, redis_url=redis.url)
        servers |= {"paperworlds_workers": Paperworlds(site), "browsers_workers": Browsers(site)}
    latency = await measures.latency(servers, bench.rounds)
    by_round = await measures.throughput(servers, bench.rounds)
    rates = {name: median(found) for name, found in by_round.items()}
    return {
        "state_bytes": size,
        "latency_ms": latency,
        "moves_a_second_by_round": by_round,
        "moves_a_second": rates,
        "latency_vs_peer": latency["paperworlds"] / latency["peer"],
        **{name: rates[above] / rates[below] for name, (above, below) in THROUGHPUT_RATIOS.items() if above in rates},
    }


async def busy_evening(bench: Bench) -> Figures:
    return await full_house.measure(Browsers(bench.serve()))


async def heavy(bench: Bench) -> Figures:
    found = await heavy_requests.measure(Browsers(bench.serve()))
    return {
        "heavy_requests": found,
        "longest_wait_behind_a_request_ms": max(each["longest_wait_ms"] for each in found.values()),
        "most_mb_for_a_request": max(each["memory_growth_mb"] for each in found.values()),
    }


async def idle(bench: Bench) -> Figures:
    return await measures.idle_sockets(Paperworlds(bench.serve()), bench.rounds)


async def long_match(bench: Bench) -> Figures:
    return {"move_1000_vs_10": await measures.long_match(Paperworlds(bench.serve()))}


async def lab(bench: Bench) -> Figures:
    return {"latency_with_lab_vs_without": await measures.beside_the_lab(Paperworlds(bench.serve()), bench.rounds)}


async def pages(bench: Bench) -> Figures:
    return {"pages": measures.pages(bench.new_site())}


async def _usual_state_bytes(server: Paperworlds) -> int:
    tables = await server.tables(measures.WARMING_MATCHES)
    for table in tables:
        await table.play(measures.MOVES_EACH)
    await close_all(tables)
    return server.state_bytes()


SECTIONS: dict[str, Callable[[Bench], Awaitable[Figures]]] = {
    "peer": beside_the_peer,
    "full-house": busy_evening,
    "heavy": heavy,
    "idle": idle,
    "long-match": long_match,
    "lab": lab,
    "pages": pages,
}
