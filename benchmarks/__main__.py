import argparse
import asyncio
import json
import resource
import signal
import sys
import time
from collections.abc import Iterator

import uvloop
from rich.console import Console
from rich.table import Column, Table

from benchmarks import measures
from benchmarks.sections import SECTIONS, Bench, Figures
from tests.support.services import MissingProgram

SECTION_TIME_LIMIT = 900
TARGETS = {
    "browser_throughput_vs_peer_on_postgresql": "",
    "throughput_vs_peer_on_postgresql": "",
    "browser_throughput_vs_peer": "",
    "throughput_vs_peer": "at least 3",
    "browser_throughput_vs_peer_in_memory": "at least 0.5",
    "throughput_vs_peer_in_memory": "at least 1",
    "latency_vs_peer": "at most 1.5",
    "one_match_median_ms": "",
    "full_house_median_ms": "",
    "full_house_p99_ms": "",
    "full_house_p99_vs_one_match": "at most 5",
    "longest_wait_behind_a_request_ms": "at most 250",
    "most_mb_for_a_request": "at most 150",
    "latency_2000_vs_100_idle": "at most 1.2",
    "mb_per_1000_sockets": "at most 50",
    "move_1000_vs_10": "at most 1.2",
    "latency_with_lab_vs_without": "about 1",
}


def measure(sections: list[str], rounds: int, workers: int) -> Figures:
    figures: Figures = {}
    for name in sections:
        print(f"{name}…", end=" ", file=sys.stderr, flush=True)
        began = time.monotonic()
        with Bench(rounds, workers) as bench:
            figures |= uvloop.run(asyncio.wait_for(SECTIONS[name](bench), SECTION_TIME_LIMIT))
        print(f"{time.monotonic() - began:.0f} s", file=sys.stderr)
    return figures


def tables(figures: Figures) -> Iterator[Table]:
    servers = Table("Server", "Moves a second", "Range", "Latency, ms")
    for name, rate in figures.get("moves_a_second", {}).items():
        rounds = figures["moves_a_second_by_round"][name]
        spread = f"{min(rounds):,.0f}–{max(rounds):,.0f}"
        servers.add_row(name, f"{rate:,.0f}", spread, f"{figures['latency_ms'][name]:.2f}")
    targets = Table("Measure", "Found", "Target")
    for name, target in TARGETS.items():
        if name in figures:
            targets.add_row(name, f"{figures[name]:.2f}", target)
    heavy = Table(Column("Request", no_wrap=True), "Longest wait, ms", "Memory growth, MB", "Seconds", "Turned away")
    for name, found in figures.get("heavy_requests", {}).items():
        wait, growth, seconds = found["longest_wait_ms"], found["memory_growth_mb"], found["seconds"]
        heavy.add_row(name, f"{wait:,.0f}", f"{growth:,.0f}", f"{seconds:.1f}", str(found["turned_away"]))
    pages = Table("Page", "Queries", "With ten times the data", "ms", "With ten times the data")
    for name, page in figures.get("pages", {}).items():
        pages.add_row(name, *map(str, page["queries"] + page["ms"]))
    return (table for table in (servers, targets, heavy, pages) if table.rows)


def main() -> None:
    parser = argparse.ArgumentParser("./run bench", description="Paperworlds beside boardgame.io, on loopback.")
    parser.add_argument("--json", action="store_true", help="end with every figure as one line of JSON")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), help="run just these sections")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), metavar="N")
    parser.add_argument("--workers", type=int, default=0, metavar="N", help="also N workers on PostgreSQL and Redis")
    options = parser.parse_args()
    # Leaving by an exception stops the servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2 * measures.MANY_IDLE)), hard))
    try:
        figures = measure(options.only, options.rounds, options.workers)
    except MissingProgram as error:
        sys.exit(str(error))
    Console().print(*tables(figures))
    if options.json:
        print(json.dumps(figures))


main()
