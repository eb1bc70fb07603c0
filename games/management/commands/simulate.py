import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Iterator
from multiprocessing import Pool
from statistics import median
from typing import Any, NamedTuple

import msgspec
from django.core.management.base import BaseCommand
from rich.console import Console
from rich.progress import track

from games.rules.basics import LEVELS, SIDES, Json, Level, Side
from games.rules.errors import Malformed, RuleError
from games.rules.registry import GAMES, rulebook
from games.rules.simulation import Result, computer_setup, play_game

MOST_GAMES = 1_000_000
MOST_JOBS = 256


class Pairing(NamedTuple):
    game: str
    setup: Json
    levels: dict[Side, Level]
    seed: str


class Command(BaseCommand):
    help = "Play computer against computer and report who won."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=GAMES)
        parser.add_argument("--games", type=lambda text: _count(text, MOST_GAMES), default=100, metavar="N")
        parser.add_argument("--blue", choices=LEVELS, default="normal")
        parser.add_argument("--red", choices=LEVELS, default="normal")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games")
        parser.add_argument("--alternate", action="store_true", help="swap the levels' colours every game")
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="choose the board or one of the game's options, such as round_limit=null; may be repeated",
        )
        parser.add_argument(
            "--jobs", type=lambda text: _count(text, MOST_JOBS), default=1, metavar="N", help="processes to play in"
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, game: str, games: int, blue: Level, red: Level, **given: Any) -> None:
        seatings: list[dict[Side, Level]] = [{"blue": blue, "red": red}]
        if given["alternate"]:
            seatings.append({"blue": red, "red": blue})
        try:
            setups = [_setup(game, levels, given["option"]) for levels in seatings]
        except RuleError as error:
            sys.exit(str(error))
        pairings = [
            Pairing(game, setups[number % len(setups)], seatings[number % len(setups)], f"{given['seed']}/{number}")
            for number in range(games)
        ]
        console = Console(stderr=True)
        playing = _play_all(pairings, given["jobs"])
        try:
            results = list(track(playing, "Playing", games, console=console, disable=not console.is_terminal))
        except KeyboardInterrupt:
            sys.exit("Stopped.")
        report = _report(pairings, results)
        self.stdout.write(msgspec.json.encode(report).decode() if given["json"] else _in_words(report))


def _count(text: str, most: int) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise ArgumentTypeError(f"must be a whole number from 1 to {most:,}")
    return int(text)


def _setup(game: str, levels: dict[Side, Level], written: list[str]) -> Json:
    book = rulebook(game)
    options = dict(map(_read_option, written))
    slug = options.pop(book.board_word, book.boards[0].slug)
    board = next((board for board in book.boards if board.slug == slug), None)
    if board is None:
        raise Malformed(f"The {book.board_word} must be one of: {', '.join(board.slug for board in book.boards)}.")
    return computer_setup(book, levels, options, board.layout)


def _read_option(written: str) -> tuple[str, Any]:
    key, equals, value = written.partition("=")
    if not equals:
        raise Malformed(f"Write an option as KEY=VALUE, not {written!r}.")
    try:
        return key, msgspec.json.decode(value)
    except (msgspec.DecodeError, UnicodeError):
        return key, value


def _play(pairing: Pairing) -> Result:
    return play_game(rulebook(pairing.game), pairing.setup, pairing.levels, pairing.seed)


def _play_all(pairings: list[Pairing], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        yield from map(_play, pairings)
        return
    # Ctrl-C is for this process alone, which then ends the others.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_play, pairings)


def _report(pairings: list[Pairing], results: list[Result]) -> Json:
    winners = Counter(result.outcome.winner for result in results)
    by_level = dict.fromkeys(pairings[0].levels.values(), 0)
    for pairing, result in zip(pairings, results, strict=True):
        if result.outcome.winner != "draw":
            by_level[pairing.levels[result.outcome.winner]] += 1
    return {
        "games": len(results),
        "blue": winners["blue"],
        "red": winners["red"],
        "draws": winners["draw"],
        "by_objective": sum(result.outcome.by_objective for result in results),
        "by_level": by_level,
        "median_rounds": median(result.rounds for result in results),
    }


def _in_words(report: Json) -> str:
    counts = {f"{side.title()} won": report[side] for side in SIDES} | {"Drawn": report["draws"]}
    if len(report["by_level"]) > 1:
        counts |= {f"{level.title()} won": wins for level, wins in report["by_level"].items()}
    counts["Ended by the objective"] = report["by_objective"]
    lines = [f"{label:<23}{count:>6} {count / report['games']:>7.1%}" for label, count in counts.items()]
    return "\n".join(
        [f"{'Games':<23}{report['games']:>6}", *lines, f"{'Median rounds':<23}{report['median_rounds']:>6g}"]
    )
