import argparse
import asyncio
import json
import resource
import signal
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import uvloop
from rich.console import Console
from rich.table import Table

from benchmarks import measures, theirs
from benchmarks.client import Server
from benchmarks.ours import Paperworlds
from tests.support.services import MissingProgram, Postgres, Redis
from tests.support.site import Site

TIME_LIMIT = 1800
TARGETS = {
    "throughput_vs_peer": "at least 3",
    "latency_vs_peer": "at most 1.5",
    "latency_2000_vs_100_idle": "at most 1.2",
    "move_1000_vs_10": "at most 1.2",
    "mb_per_1000_sockets": "at most 50",
    "latency_with_lab_vs_without": "about 1",
    "throughput_vs_peer_in_memory": "1, in time",
}
progress = Console(stderr=True)


async def measure(stack: ExitStack, rounds: int, workers: int) -> dict[str, Any]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="paperworlds-bench-")))
    database = stack.enter_context(Postgres())
    ours = Paperworlds(stack.enter_context(Site(folder / "site", as_shipped=True, DATABASE_URL="", REDIS_URL="")))
    progress.print("Idle sockets…")
    figures: dict[str, Any] = await measures.idle_sockets(ours, rounds)
    progress.print("Long matches…")
    figures["move_1000_vs_10"] = await measures.long_match(ours)
    progress.print("Beside the balance lab…")
    figures["latency_with_lab_vs_without"] = await measures.beside_the_lab(ours, rounds)
    figures["state_bytes"] = size = ours.state_bytes()
    servers: dict[str, Server] = {
        "paperworlds": ours,
        "peer": stack.enter_context(theirs.running(size, database.url)),
        "peer_in_memory": stack.enter_context(theirs.running(size, "")),
    }
    if workers:
        urls = {"DATABASE_URL": database.url, "REDIS_URL": stack.enter_context(Redis()).url}
        servers["paperworlds_workers"] = Paperworlds(
            stack.enter_context(Site(folder / "workers", "--workers", str(workers), as_shipped=True, **urls))
        )
    progress.print("Latency…")
    figures["latency_ms"] = latency = await measures.latency(servers, rounds)
    progress.print("Throughput…")
    figures["moves_a_second_by_round"] = by_round = await measures.throughput(servers, rounds)
    figures["moves_a_second"] = rates = {name: median(found) for name, found in by_round.items()}
    progress.print("Pages…")
    figures["pages"] = measures.pages(Site(folder / "crowded", as_shipped=True, DATABASE_URL="", REDIS_URL=""))
    return figures | {
        "throughput_vs_peer": rates["paperworlds"] / rates["peer"],
        "throughput_vs_peer_in_memory": rates["paperworlds"] / rates["peer_in_memory"],
        "latency_vs_peer": latency["paperworlds"] / latency["peer"],
    }


def show(figures: dict[str, Any]) -> None:
    servers, targets = Table("Server", "Moves a second", "Latency, ms"), Table("Measure", "Found", "Target")
    for name, rate in figures["moves_a_second"].items():
        servers.add_row(name, f"{rate:,.0f}", f"{figures['latency_ms'][name]:.2f}")
    for name, target in TARGETS.items():
        targets.add_row(name, f"{figures[name]:.2f}", target)
    pages = Table("Page", "Queries", "With ten times the data", "ms", "With ten times the data")
    for name, page in figures["pages"].items():
        pages.add_row(name, *map(str, page["queries"] + page["ms"]))
    Console().print(servers, targets, pages)


def main() -> None:
    parser = argparse.ArgumentParser("./run bench", description="Paperworlds beside boardgame.io, on loopback.")
    parser.add_argument("--json", action="store_true", help="end with every figure as one line of JSON")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), metavar="N")
    parser.add_argument("--workers", type=int, default=0, metavar="N", help="also N workers on PostgreSQL and Redis")
    options = parser.parse_args()
    # Leaving by an exception stops the servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * measures.MANY_IDLE)), hard))
    try:
        theirs.install()
        with ExitStack() as stack:
            figures = uvloop.run(asyncio.wait_for(measure(stack, options.rounds, options.workers), TIME_LIMIT))
    except MissingProgram as error:
        sys.exit(str(error))
    show(figures)
    if options.json:
        print(json.dumps(figures))


main()
