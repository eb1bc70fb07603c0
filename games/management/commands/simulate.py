import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Iterator, Sequence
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
from games.rules.rulebook import Rulebook
from games.rules.simulation import Result, Seat, computer_setup, play_game

MOST_GAMES = 1_000_000
MOST_JOBS = 256
MOST_MONEY = 1_000_000


class Player(NamedTuple):
    level: Level
    money: int | None


class Pairing(NamedTuple):
    game: str
    setup: Json
    levels: dict[Side, Level]
    seed: str
    # Whether the player given as --blue has Red in this game.
    swapped: bool


class Command(BaseCommand):
    help = "Play computer against computer and report who won."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=GAMES)
        parser.add_argument("--games", type=lambda text: _count(text, MOST_GAMES), default=100, metavar="N")
        for side in SIDES:
            parser.add_argument(f"--{side}", choices=LEVELS, default="normal")
        for side in SIDES:
            parser.add_argument(
                f"--{side}-money",
                type=lambda text: _count(text, MOST_MONEY, least=0),
                metavar="N",
                help=f"what the --{side} player may spend on weapons",
            )
        parser.add_argument("--mirror", action="store_true", help="give both sides the same roster")
        parser.add_argument("--preset", metavar="NAME", help="a named set of options, such as as_printed")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games")
        parser.add_argument("--alternate", action="store_true", help="swap the players' colours every game")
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
        book, players = rulebook(game), (Player(blue, given["blue_money"]), Player(red, given["red_money"]))
        orders = [players, players[::-1]] if given["alternate"] else [players]
        try:
            _check_players(book, players)
            options = _read_options(book, given["preset"], given["option"])
            seatings = [_seating(book, options, order, given["mirror"]) for order in orders]
        except RuleError as error:
            sys.exit(str(error))
        pairings = [
            Pairing(game, *seatings[number % len(orders)], f"{given['seed']}/{number}", number % len(orders) == 1)
            for number in range(games)
        ]
        console = Console(stderr=True)
        playing = _play_all(pairings, given["jobs"])
        try:
            results = list(track(playing, "Playing", games, console=console, disable=not console.is_terminal))
        except KeyboardInterrupt:
            sys.exit("Stopped.")
        report = _report(pairings, results)
        self.stdout.write(msgspec.json.encode(report).decode() if given["json"] else _in_words(report, players))


def _count(text: str, most: int, least: int = 1) -> int:
    if not text.isdecimal() or not least <= int(text) <= most:
        raise ArgumentTypeError(f"must be a whole number from {least} to {most:,}")
    return int(text)


def _check_players(book: Rulebook, players: Sequence[Player]) -> None:
    for player in players:
        if player.level not in book.levels:
            raise Malformed(f"The levels of {book.name} are: {', '.join(book.levels)}.")
        if player.money is not None and not book.armoury:
            raise Malformed(f"{book.name} has no shop, so there is no money to spend.")


def _read_options(book: Rulebook, preset: str | None, written: list[str]) -> Json:
    if preset is not None and preset not in book.presets:
        raise Malformed(f"The presets of {book.name} are: {', '.join(book.presets)}.")
    return (book.presets[preset] if preset else {}) | dict(map(_read_option, written))


def _seating(book: Rulebook, given: Json, players: Sequence[Player], mirror: bool) -> tuple[Json, dict[Side, Level]]:
    """The setup and the levels when these play Blue and Red."""
    options, seated = dict(given), dict(zip(SIDES, players, strict=True))
    levels = {side: player.level for side, player in seated.items()}
    seats = {side: Seat(0 if mirror else roster, seated[side].money) for roster, side in enumerate(SIDES)}
    slug = options.pop(book.board_word, book.boards[0].slug)
    board = next((board for board in book.boards if board.slug == slug), None)
    if board is None:
        raise Malformed(f"The {book.board_word} must be one of: {', '.join(board.slug for board in book.boards)}.")
    return computer_setup(book, levels, options, board.layout, seats=seats), levels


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
    by_player = [0, 0]
    for pairing, result in zip(pairings, results, strict=True):
        if result.outcome.winner != "draw":
            by_player[(result.outcome.winner == "red") != pairing.swapped] += 1
            by_level[pairing.levels[result.outcome.winner]] += 1
    return {
        "games": len(results),
        "blue": winners["blue"],
        "red": winners["red"],
        "draws": winners["draw"],
        "by_objective": sum(result.outcome.by_objective for result in results),
        "by_level": by_level,
        "by_player": by_player,
        "median_rounds": median(result.rounds for result in results),
    }


def _in_words(report: Json, players: Sequence[Player]) -> str:
    counts = {f"{side.title()} won": report[side] for side in SIDES} | {"Drawn": report["draws"]}
    if len(report["by_level"]) > 1:
        counts |= {f"{level.title()} won": wins for level, wins in report["by_level"].items()}
    if players[0].money != players[1].money:
        purses = ["The usual money" if player.money is None else f"${player.money:,}" for player in players]
        counts |= {f"{purse} won": wins for purse, wins in zip(purses, report["by_player"], strict=True)}
    counts["Ended by the objective"] = report["by_objective"]
    lines = [f"{label:<23}{count:>6} {count / report['games']:>7.1%}" for label, count in counts.items()]
    return "\n".join(
        [f"{'Games':<23}{report['games']:>6}", *lines, f"{'Median rounds':<23}{report['median_rounds']:>6g}"]
    )
