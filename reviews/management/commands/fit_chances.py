import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from django.core.management.base import BaseCommand
from rich.console import Console
from rich.progress import track

from games.rules.chances import Weights
from games.rules.registry import GAMES, rulebook
from games.rules.rulebook import Rulebook
from reviews.maths.fitting import Sample, brier_score, by_kind, calibration, fit, samples_of
from reviews.maths.mismatches import STRONGER, WEAKER, Split, mismatches
from reviews.maths.trials import trials


class Command(BaseCommand):
    help = "Check a game's chances of winning on computer games. With --fit, first fit them afresh on other games."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=GAMES)
        parser.add_argument("--fit", type=_count, metavar="N", help="fit on this many games, and save the weights")
        parser.add_argument("--check", type=_count, default=400, metavar="N", help="check on this many other games")
        parser.add_argument("--split", type=_count, metavar="N", help="also split this many games of unequal players")
        parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the games here, for the next run to use")

    def handle(self, *args: Any, game: str, keep: Path | None, **given: Any) -> None:
        book = rulebook(game)
        if book.forecaster is None:
            sys.exit(f"{book.name} has no forecaster, so there is nothing to fit.")
        try:
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
            weights = book.forecaster.weights
            if given["fit"]:
                # A kind of position that these games did not meet keeps its weights.
                weights |= fit(_samples(book, given["fit"], "fit", keep))
                book.forecaster.weights_file.write_text(json.dumps(weights, indent=2) + "\n")
            unseen = _samples(book, given["check"], "unseen", keep)
            splits = list(mismatches(book, given["split"] or 0))
        except OSError as error:
            sys.exit(f"Could not write {error.filename}: {error.strerror}.")
        except KeyboardInterrupt:
            sys.exit("Stopped.")
        self._report(unseen, weights)
        if splits:
            self._report_splits(splits)

    def _report_splits(self, splits: list[Split]) -> None:
        self.stdout.write(f"\nWhat {STRONGER} gained against {WEAKER}, in {len(splits)} games")
        self.stdout.write("     From    Mean  Margin  Games ahead")
        for name, gains in zip(Split._fields, zip(*splits, strict=True), strict=True):
            margin, ahead = 1.96 * stdev(gains) / sqrt(len(gains)), sum(gain > 0 for gain in gains)
            self.stdout.write(f"{name:>9} {mean(gains):>+7.1%} {margin:>7.1%} {ahead:>12}")

    def _report(self, samples: list[Sample], weights: Weights) -> None:
        for kind, its in ({"all": samples} | by_kind(samples)).items():
            games = len({sample.game for sample in its})
            self.stdout.write(f"\n{kind}: {games} games, Brier score {brier_score(its, weights):.3f}")
            self.stdout.write("Positions   Given     Won  Margin")
            for band in calibration(its, weights):
                self.stdout.write(f"{band.positions:>9} {band.given:>7.1%} {band.won:>7.1%} {band.margin:>7.1%}")


def _samples(book: Rulebook, games: int, seed: str, keep: Path | None) -> list[Sample]:
    assert book.forecaster
    console = Console(stderr=True)
    playing = track(
        trials(book, games, seed, keep), seed.title(), games, console=console, disable=not console.is_terminal
    )
    return samples_of(book, book.forecaster, playing)


def _count(text: str) -> int:
    if not text.isdecimal() or not 10 <= int(text) <= 100_000:
        raise ArgumentTypeError("must be a whole number from 10 to 100,000")
    return int(text)
