from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.money import money_presets
from games.rules.basics import Level
from games.rules.options import read_options
from games.rules.registry import GAMES, rulebook
from games.rules.rulebook import Rulebook
from leagues.queries.simulated_seasons import (
    Outfitter,
    Seasons,
    Trial,
    fit_gear_effect,
    kit_pairs,
    play_trial,
    win_chance,
)

# The kits that are tried, as multiples of the starting money.
BUDGETS = (1, 1.5, 2, 3, 4)
LOANS = (50, 100)


class Command(BaseCommand):
    help = "Simulate whole seasons under each money preset, and print what each does."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[game for game in GAMES if money_presets(game).presets])
        parser.add_argument("--seasons", type=int, default=2000, metavar="N", help="seasons under each preset")
        parser.add_argument("--teams", type=int, default=8, metavar="N")
        parser.add_argument("--early", type=int, default=2, metavar="N", help="rounds after which leaders are noted")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument(
            "--fit", type=int, metavar="N", help="fit the effect of gear afresh, from N games a pairing"
        )
        parser.add_argument("--level", default="normal", help="the level that plays the games of --fit")

    def handle(self, *args: Any, game: str, seasons: int, teams: int, early: int, seed: int, **given: Any) -> None:
        book, offered = rulebook(game), money_presets(game)
        assert book.armoury
        if seasons < 1 or (given["fit"] is not None and given["fit"] < 1):
            raise CommandError("--seasons and --fit must be at least 1.")
        if not (3 <= teams <= 64 and 1 <= early < teams - 1):
            raise CommandError("A season has 3 to 64 teams, and --early must name a round before its last.")
        if given["level"] not in book.levels:
            raise CommandError(f"The levels are: {', '.join(book.levels)}.")
        outfitter = Outfitter(book, book.armoury)
        effect = self._fit(book, outfitter, given["level"], given["fit"], seed) if given["fit"] else offered.gear_effect

        self.stdout.write(f"{seasons:,} seasons of {teams} teams, with a gear effect of {effect}.\n\n")
        self._head("Money", "An early leader wins", "A win pays", "A loss pays", "Winner gains more", "Lesser kit wins")
        for preset in offered.presets:
            found = Seasons(outfitter, preset.settings, effect, seed).play(seasons, teams, early)
            pay = (f"${found.win_pays:.0f}", f"${found.loss_pays:.0f}")
            shares = (f"{found.win_pays_more:.0%}", f"{found.underdog_wins:.0%}")
            self._row(preset.name, f"{found.leader_wins_title:.0%}", *pay, *shares)
        by_luck = Seasons(outfitter, offered.presets[0].settings, 0, seed).play(seasons, teams, early)
        self._row("If gear made no difference", f"{by_luck.leader_wins_title:.0%}", "", "", "", "50%")

    def _fit(self, book: Rulebook, outfitter: Outfitter, level: Level, games: int, seed: int) -> float:
        """Play real games under the rules that new leagues start on. Those with a loan only check the fit."""
        options = read_options(book.options, book.rule_sets[0].options)
        start = outfitter.armoury.starting_money
        pairs = list(kit_pairs(outfitter, [round(start * multiple) for multiple in BUDGETS]))
        trials = [play_trial(book, outfitter, kits, options, level, games, f"{seed} {kits}") for kits in pairs]
        effect = fit_gear_effect(trials)
        self._head("Kits", "Games", "The poorer won", "The fit says")
        for trial in trials:
            self._trial(f"${trial.poorer:,} against ${trial.richer:,}", trial, effect)
        poorer, richer = pairs[BUDGETS.index(2) - 1]
        for percent in LOANS:
            kits = outfitter.with_loan(poorer, richer, percent), richer
            trial = play_trial(book, outfitter, kits, options, level, games, f"{seed} {percent}")
            self._trial(f"${outfitter.value(poorer):,} and a {percent}% loan against ${trial.richer:,}", trial, effect)
        self.stdout.write("")
        return effect

    def _trial(self, label: str, trial: Trial, effect: float) -> None:
        fitted = win_chance(trial.poorer, trial.richer, effect)
        self._row(label, str(trial.games), f"{trial.poorer_won / trial.games:.0%}", f"{fitted:.0%}")

    def _head(self, *columns: str) -> None:
        self._row(*columns)
        self._row(*["---"] * len(columns))

    def _row(self, *cells: str) -> None:
        self.stdout.write(f"| {' | '.join(cells)} |")
